"""Players who are away, and characters who are lent meanwhile."""
