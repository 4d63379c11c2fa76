"""Odds, macros, and showing that the dice are fair."""
