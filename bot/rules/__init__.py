"""The rules of play. Modules serve every game; each sub-package is one game."""
