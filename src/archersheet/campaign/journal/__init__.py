"""What has happened: the log, its evenings, and how they are told."""
