import sys

# Where this is turned off, every process that a test starts would compile the bot afresh.
sys.dont_write_bytecode = False
