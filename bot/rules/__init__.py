"""The toolkit that games are written in. Every name without an underscore is public."""
