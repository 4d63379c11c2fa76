"""The board, the GM's screen, and noticing that a fight is over."""
