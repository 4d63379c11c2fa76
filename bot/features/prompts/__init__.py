"""Waiting for posts."""
