"""The base of every part of the resolved graph."""

from pydantic import BaseModel, ConfigDict


class Resolved(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
