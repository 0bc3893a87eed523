"""The grounds of the samples' fights, as their texts describe them."""

from archersheet.core.ground.shapes import made
from tools.make_grounds import arc, band, block, numbered, patch, rounds, starts


def ferry():
    return numbered(
        [
            band("road", 4, -70 + 4j, -25 - 1j, 0j, 19 + 1j),
            band("shallows", 16, 34 - 60j, 24 - 25j, 27 + 0j, 24 + 22j, 32 + 60j),
            band("deep-water", 7, 35.5 - 60j, 25.5 - 25j, 29 + 0j, 26 + 22j, 33.5 + 60j),
            made("floor", 6 - 13j, 15 - 13j, 15 - 6j, 6 - 6j),
            made("wall", 7.5 - 6j, 6 - 6j, 6 - 8.7j),
            made("window", 6 - 8.7j, 6 - 10.3j),
            made("wall", 6 - 10.3j, 6 - 13j, 15 - 13j, 15 - 6j, 13.5 - 6j),
            patch("rough", 7.5 - 6.5j, 13.5 - 6.5j, 13 - 3.5j, 8 - 3.8j, name="Rubble"),
            block("table", 12.5 - 11.3j, 3 + 1.3j),
            block("bridge", 22 - 3j, 8 + 2.4j, name="Jetty"),
            block("table", 31 - 8j, 3 + 5j, 15, "Ferry"),
            block("cart", -3 + 5.5j, 4 + 2.2j, 10),
            patch("brush", 13 + 7j, 18 + 6j, 18 + 12j, 13 + 12j, name="Reeds"),
            *rounds("rock", 1, 3 + 8j, -4 - 6j),
            *rounds("trees", 2.7, -11 - 9j, -7 - 12j, -13 + 9j, 6 + 12j),
            *starts(-8 + 0j, 15 + 0j),
        ]
    )


def downs():
    return numbered(
        [
            band("road", 2.5, -70 + 2j, -20 + 12j, 2 + 9j, 14 + 14j, 40 + 11j, 90 + 20j),
            made("low-wall", 4 - 15j, 5.5 - 8j, 6 - 1.5j),
            made("low-wall", 6 + 2.5j, 5.5 + 7.5j),
            patch("brush", 16 + 4j, 23 + 3j, 25 + 9j, 20 + 11.5j, 16 + 9.5j, name="Gorse"),
            patch("brush", -14 - 10j, -8 - 11j, -7 - 6j, -13 - 5j),
            *rounds("pillar", 0.7, *arc(21 - 9j, 4.5, 0.07, 0.927, 6), name="Standing stone"),
            *rounds("rock", 0.9, 7.5 + 0.4j, -3 - 8j, 11 - 11j, -11 + 5j),
            *rounds("trees", 2.3, -3 - 13j),
            *starts(-4 + 0j, 15 + 0j),
        ]
    )


def tower():
    centre = 22 - 2j
    return numbered(
        [
            band("road", 3, -70 - 4j, -20 + 5j, 0 + 1j, 16 - 2j),
            made("flagstones", centre, radius=6),
            made("wall", *arc(centre, 6, 0.55, 1.1, 14)),
            made("low-wall", *arc(centre, 6, 0.1, 0.27, 3)),
            made("wall", *arc(centre, 6, 0.27, 0.45, 5)),
            block("stairs", 24.5 - 5.3j, 3.4 + 1.4j, 35),
            patch("rough", 23 + 3j, 28 + 1j, 30 + 5j, 25 + 8j, name="Rubble"),
            patch("brush", 11 - 9j, 16 - 10j, 16 - 5.5j, 11 - 4.5j, name="Nettles"),
            *rounds("rock", 1.3, 14.5 + 4j, 12 + 6j, 3 + 6.5j, 1 - 7j),
            *rounds("trees", 2.6, -9 - 9j, -5 - 11j, -10 + 10j),
            *starts(-5 + 1j, 19 + 8j),
        ]
    )
