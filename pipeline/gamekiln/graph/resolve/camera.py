"""The camera of a level. Its sizes come from the graph's viewport, so a window's size never changes play."""

from collections.abc import Collection
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from gamekiln.graph.model import Camera, CameraMode, Level
from gamekiln.graph.parts import read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.source import Cell, Int, Number, Source
from gamekiln.graph.suggest import did_you_mean, listing, match, quote

_RoomSide = Annotated[Int, Field(ge=2, le=8192)]
_KEYS = {"room": "rooms", "at": "fixed", "speed": "scroll", "direction": "scroll", "edge": "scroll"}
"""The mode that each key belongs to."""


class CameraSource(Source):
    stand_ins: ClassVar = {"mode": "follow"}

    mode: CameraMode = Field(description="`follow`, `rooms`, `scroll` or `fixed`.")
    room: tuple[_RoomSide, _RoomSide] | None = Field(
        None, description="A room's columns and rows. The default is a screenful."
    )
    at: tuple[Cell, Cell] | None = Field(
        None, description="The cell in the middle of a fixed view. The default is the middle of the map."
    )
    speed: Number = Field(60.0, gt=0, le=2000, description="How fast it scrolls, in px/s.")
    direction: Literal["right", "left", "up", "down"] = Field("right", description="The way that it scrolls.")
    edge: Literal["push", "carry", "kill"] | None = Field(
        None, description="The trailing edge pushes the player, the view carries the player, or the edge kills."
    )


def resolve_camera(raw: Any, modes: Collection[str], path: Path, context: Context) -> Camera:
    """`modes` are those that the kit has."""
    report, settings = context.report, context.settings
    if isinstance(raw, str):
        if not (mode := match(raw, modes)):
            report.error("E_SCHEMA", path, f"camera cannot be {quote(raw)}", did_you_mean(raw, modes))
        raw = {"mode": mode or "follow"}
    source = read_part(CameraSource, raw, path, report)
    if source.mode not in modes and not report.failed(path):
        message = f"a {context.genre.name} game has no {source.mode} camera"
        report.error("E_SCHEMA", (*path, "mode"), message, f"choose from {listing(modes)}")
    for key in sorted(source.model_fields_set & _KEYS.keys()) if not report.failed(path) else ():
        if _KEYS[key] != source.mode:
            message, hint = f"a {source.mode} camera has no {key}", f'remove it, or make the mode "{_KEYS[key]}"'
            report.error("E_SCHEMA", (*path, key), message, hint, key=True)
    width, height = (side / settings.zoom for side in settings.viewport)
    tile = settings.tile_size
    match source.mode:
        case "rooms":
            columns, rows = source.room or (max(round(width / tile), 2), max(round(height / tile), 2))
            return Camera(mode="rooms", size=(columns * tile, rows * tile))
        case "fixed":
            return Camera(mode="fixed", size=(width, height), at=source.at)
        case "scroll":
            # An edge that pushed the player upwards would be a floor.
            climbs = context.genre.side_view and source.direction == "up"
            if climbs and source.edge in ("push", "carry"):
                message = f"in a side view, a camera that goes up cannot {source.edge} the player"
                report.error("E_SCHEMA", (*path, "edge"), message, 'use "kill": whoever drops out of view has fallen')
            edge = source.edge or ("kill" if climbs else "push")
            return Camera(
                mode="scroll", size=(width, height), speed=source.speed, direction=source.direction, edge=edge
            )
    return Camera()


def check_camera(level: Level, path: Path, is_own: bool, context: Context) -> None:
    """Whether the camera suits the map. `is_own` is false for a level that takes the game's camera."""
    if not level.rows or context.report.refused(path) or context.report.refused((*path, "edge")):
        return
    camera, report, tile = level.camera, context.report, context.settings.tile_size
    columns, rows = len(level.rows[0]), len(level.rows)
    across, down = (side / tile for side in camera.size)
    sizes = f"the map of {level.name} is {columns} by {rows} cells, and the camera shows {across:.0f} by {down:.0f}"
    if camera.at and (camera.at[0] >= columns or camera.at[1] >= rows):
        hint = f"use a column from 0 to {columns - 1} and a row from 0 to {rows - 1}"
        report.error("E_SCHEMA", (*path, "at"), f"{list(camera.at)} is outside the map of {level.name}", hint)
    elif camera.mode == "fixed" and not camera.at and (columns > across + 1 or rows > down + 1):
        report.warning("W_CAMERA", path, sizes, 'lower settings.zoom, or say with "at" which part to show')
    elif camera.mode == "scroll" and is_own:
        length, shown = (columns, across) if camera.direction in ("left", "right") else (rows, down)
        if length <= shown:
            message = f"there is nowhere to scroll {camera.direction} to: {sizes}"
            report.warning("W_CAMERA", path, message, "make the map longer, or choose another direction")
