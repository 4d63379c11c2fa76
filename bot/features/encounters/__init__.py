"""Turn order: asking for turns, starting a fight in a scene, and noticing that it is over."""
