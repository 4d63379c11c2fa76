"""Stored formats, and the files that tables and characters travel in."""
