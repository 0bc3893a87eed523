"""House rules and own content."""
