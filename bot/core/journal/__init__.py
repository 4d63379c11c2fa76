"""The log, undo, posts, and forgetting someone."""
