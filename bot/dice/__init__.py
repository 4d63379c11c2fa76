"""Dice, with no randomness of their own: every face comes from a source that is passed in."""
