"""A GM's kit for every game: mobs, conditions, clocks, notes and random tables."""
