"""Scenes: threads and channels with a cast, an encounter and a board of their own."""
