"""Writes licences/Qt-third-party.txt from unpacked sources of Qt. Run it when the pinned Qt changes.

python3 packaging/qt_notices.py QTBASE QTIMAGEFORMATS
"""

import json
import re
import sys
from pathlib import Path

NOTICES = Path(__file__).resolve().parent / "licences" / "Qt-third-party.txt"
# Qt files the Wayland protocols, which its client also uses, under the compositor.
SHIPPED = ("qtcore", "qtgui", "qtwidgets", "qtdbus", "qtimageformats", "qtwaylandcompositor")


def as_list(value):
    return value if isinstance(value, list) else [value] if value else []


def components(source):
    """The name, copyright lines and licence text of each, from Qt's own attribution files."""
    for path in sorted(source.rglob("qt_attribution.json")):
        for entry in as_list(json.loads(path.read_text("utf-8"), strict=False)):
            if entry["QDocModule"] not in SHIPPED or "libs" not in entry.get("QtParts", ["libs"]):
                continue
            names = as_list(entry.get("LicenseFiles") or entry.get("LicenseFile"))
            texts = [path.parent / name for name in names] or [
                source / "LICENSES" / f"{name}.txt" for name in re.split(" AND | OR ", entry["LicenseId"])
            ]
            owners = as_list(entry.get("Copyright")) + [
                (path.parent / name).read_text("utf-8") for name in as_list(entry.get("CopyrightFile"))
            ]
            yield entry["Name"], owners, "\n\n".join(text.read_text("utf-8").strip() for text in texts)


def main(sources):
    by_text = {}
    for source in sources:
        for name, owners, text in components(source):
            by_text.setdefault(text, []).append("\n".join([name, *owners]).strip())
    head = f"Other people's code inside Qt, as listed in {' and '.join(source.name for source in sources)}."
    sections = ["\n\n".join([*users, text]) for text, users in by_text.items()]
    NOTICES.write_text(f"\n\n{'=' * 78}\n\n".join([head, *sections]) + "\n", "utf-8")


if __name__ == "__main__":
    main([Path(each).resolve() for each in sys.argv[1:]])
