"""Named conditions, on characters or on a scene."""
