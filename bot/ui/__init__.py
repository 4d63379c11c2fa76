"""Discord: drawing cards, answering interactions, and keeping boards and timers live."""
