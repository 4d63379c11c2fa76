"""Clocks: a number of segments that fill as something draws near."""
