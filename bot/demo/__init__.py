"""The real bot in a simulated Discord. Needs the `demo` extra."""
