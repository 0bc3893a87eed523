"""The document, and the edits on it. An edit is a pure function from campaign to campaign."""
