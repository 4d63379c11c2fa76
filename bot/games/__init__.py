"""The games, a package each. They import only `bot.rules`, `bot.dice` and `data`."""
