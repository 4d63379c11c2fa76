"""Posts in a character's voice, by command or by just typing."""
