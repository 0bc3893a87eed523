"""The one card of a fighter or a record, wherever it is shown."""
