"""Logging that holds no token, seed or password."""

import logging
import re

import discord

_SECRETS = re.compile(r"[0-9a-f]{64}|(?<=://)[^/\s@]+(?=@)|[\w-]{23,}\.[\w-]{6,}\.[\w-]{25,}")


class Redacting(logging.Formatter):
    """A last net. Nothing is meant to log a secret, but a library's error might quote one."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("[hidden]", super().format(record).replace(self._token, "[hidden]"))


def set_up(level: str, token: str) -> None:
    number = logging.getLevelNamesMapping()[level]
    discord.utils.setup_logging(level=number, formatter=Redacting(token), root=True)
    # At DEBUG, discord.py logs whole payloads, with players' words and webhooks' tokens.
    logging.getLogger("discord").setLevel(max(number, logging.INFO))
    for chatty in ("alembic", "discord.client"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
