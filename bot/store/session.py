"""What a query needs of a connection."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Delete, Insert, Select, Update

Statement = Select[*tuple[Any, ...]] | Insert | Update | Delete
"""Build each one once, at import, with named parameters: SQLite compiles it only once."""
Row = Sequence[Any]


class StoreError(Exception):
    """The database can't be used. The message is one line, fit for whoever hosts the bot."""


class Session(ABC):
    @abstractmethod
    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        """Returns the rows, if the statement gives any."""

    @abstractmethod
    async def run_many(self, statement: Statement, rows: Sequence[Mapping[str, Any]]) -> None: ...

    async def first(self, statement: Statement, /, **values: Any) -> Row | None:
        return next(iter(await self.run(statement, **values)), None)
