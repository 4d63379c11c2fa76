"""Notes: what would otherwise be pinned messages."""
