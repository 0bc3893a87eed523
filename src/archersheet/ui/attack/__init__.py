"""The attack panel."""
