"""Saved rolls."""
