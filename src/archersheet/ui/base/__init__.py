"""What every page is given: the session, the commands and its place."""
