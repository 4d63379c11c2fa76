"""What a ruleset can state, and how its file is read and checked. It knows no table."""
