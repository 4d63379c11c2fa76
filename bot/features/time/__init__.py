"""Deadlines, reminders and absence."""
