"""Sheets and rosters for paper."""
