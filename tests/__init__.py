import gc
import sys

# Where this is turned off, every process that a test starts would compile the bot afresh.
sys.dont_write_bytecode = False
# Imports make nothing to collect, and looking would take a quarter of their time.
if "pytest" in sys.modules:
    gc.set_threshold(1_000_000)
