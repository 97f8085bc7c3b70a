"""A level as the graph writes it."""

from typing import Any

from pydantic import Field

from gamekiln.graph.source import FileName, LevelSource, Number


class SpatialLevelSource(LevelSource):
    script: FileName | None = Field(None, description="A Python file whose `generate` returns the level.")
    args: dict[str, Any] = Field({}, description="Keyword arguments for `generate`.")
    timeout: Number = Field(20.0, gt=0, le=600, description="Seconds that the script may run.")
    models: dict[str, Any] = Field({}, description="What the script may place with `model`: a model for each name.")
    file: FileName | None = Field(None, description="In place of a script: a .glb, .gltf or .blend file.")
