"""Playing by a ruleset: its moves, their effects, and the cards for them."""
