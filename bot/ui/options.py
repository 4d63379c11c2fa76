"""Descriptions of the options that many commands have."""

CHARACTER = "Which character; by default your active one"
NPC = "Make them the GM's"
HIDDEN = "Make them the GM's, and keep them from the players"
