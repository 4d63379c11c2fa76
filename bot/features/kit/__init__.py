"""The GM's kit by taps: mobs, and harm, tokens and conditions for several at once."""
