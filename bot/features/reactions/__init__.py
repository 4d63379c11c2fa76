"""Waiting for the answer to an attack or a check, in any game."""
