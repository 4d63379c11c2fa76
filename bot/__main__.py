"""`python -m bot` is the `tablekeep` command."""

from bot.cli import app

if __name__ == "__main__":
    app(prog_name="tablekeep")
