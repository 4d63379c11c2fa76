"""The base of everything that is stored."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    # By default a renamed field would silently lose its stored value.
    model_config = ConfigDict(extra="forbid")
