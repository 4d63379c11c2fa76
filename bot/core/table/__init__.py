"""Opening, setting up and closing a table, and help."""
