"""Tells a screen reader of what appears away from the focus, which it would otherwise miss."""

from PySide6.QtWidgets import QWidget


def announce(source: QWidget, text: str, *, urgent: bool = False) -> None:
    """What is urgent interrupts the reader; the rest waits its turn."""
    from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent  # their enums are slow to make

    if text and QAccessible.isActive():
        event = QAccessibleAnnouncementEvent(source, text)
        if urgent:
            event.setPoliteness(QAccessible.AnnouncementPoliteness.Assertive)
        QAccessible.updateAccessibility(event)
