"""The `model` of an entity, or one that a level places: which bake it uses, and how that is scaled and turned."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import TYPE_CHECKING, Any

from pydantic import Field

from gamekiln.assets.models.cast import catalog
from gamekiln.assets.models.request import SUFFIXES, BakeSource, ModelRequest, glb_path, read_options
from gamekiln.graph.extends import model_in_full
from gamekiln.graph.model import Game, Resolved
from gamekiln.graph.parts import read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.generators import note_not_run
from gamekiln.graph.source import Color, FileName, Number
from gamekiln.graph.suggest import did_you_mean, fold, match, quote
from gamekiln.system.files import portable

if TYPE_CHECKING:
    from gamekiln.assets.models.facts import Facts
    from gamekiln.assets.models.model import Model

PLAYED_CLIPS = "played clips"
"""In the game's `own`: by key, the clips that rules and Animators name."""
_PLAYER_HEIGHT, _PLAYER_LENGTH = 1.7, 2.5
_LIKELY_SIZES = (0.02, 100.0)


class ModelSource(BakeSource):
    file: FileName | None = Field(None, description="A .glb or .gltf file.")
    kind: str | None = Field(None, description="One of the built-in models. By default, one that suits the name.")
    height: Number | None = Field(None, ge=0.01, le=1000, description="Metres. The model is scaled to this.")
    color: Color | None = Field(None, description="A built-in model's main colour, or a tint for a file.")
    turn: Number = Field(0, ge=-360, le=360, description="Degrees anticlockwise, for a model that faces the wrong way.")


class ModelUse(Resolved):
    key: str
    """The name of its `models:` task and of its files. Uses that differ only in height or turn share one."""
    scale: float
    turn: float
    """Degrees that make it face -z."""
    size: tuple[float, float, float]
    clips: tuple[str, ...]
    left_out: tuple[str, ...]
    layers: tuple[str, ...] | None
    zones: tuple[str, ...] | None
    """These two are None if its generator was not run."""
    plays_as: str
    """With `scale` and `turn`, all of it that can change play."""
    request: ModelRequest


def resolve_model(
    name: str, raw: Any, role: str, path: Path, context: Context, height: float | None = None
) -> ModelUse | None:
    """`raw` is what the graph says, if anything, and `height` is for when it gives none. None if there is no model."""
    if raw is False or (isinstance(raw, str) and fold(raw) == "none"):
        return None
    is_short = isinstance(raw, str)
    given = model_in_full(raw) if is_short else {} if raw is None else raw
    source = read_part(ModelSource, given, path, context.report)
    request = _request(name, source, role, path, is_short, context)
    facts = _facts(request, path, context) if request else None
    if request is None or facts is None:
        return None
    natural = catalog.natural_size(request.kind) if request.kind else facts.size
    wanted = source.height or height
    if wanted is None and role == "player" and request.file:
        wanted = min(_PLAYER_HEIGHT, _PLAYER_LENGTH * natural[1] / max(natural))
    if wanted is None and not _LIKELY_SIZES[0] <= max(natural) <= _LIKELY_SIZES[1]:
        message = f"{request.label} is {max(natural):g} metres across, so it was probably made in other units"
        context.report.warning("W_ASSET", path, message, 'give its height in metres: {"file": ..., "height": 2}')
    scale = float(f"{wanted / natural[1]:.6g}") if wanted else 1.0
    width, tall, depth = (max(round(side * scale, 3), 0.001) for side in natural)
    return ModelUse(
        key=_key(request, context),
        scale=scale,
        turn=(source.turn + (0 if facts.faces_back else 180)) % 360,
        size=(depth, tall, width) if 45 < source.turn % 180 < 135 else (width, tall, depth),
        request=request,
        **{field: getattr(facts, field) for field in ("clips", "left_out", "layers", "zones", "plays_as")},
    )


def model_uses(game: Game) -> Iterator[Mapping[str, Any]]:
    yield from (entity.own["model"] for entity in game.entities.values() if entity.own.get("model"))
    yield from (use for level in game.levels for use in level.own.get("models", ()))


def model_slices(game: Game) -> dict[str, dict[str, Any]]:
    played = game.own.get(PLAYED_CLIPS, {})
    return {use["key"]: {"model": use["request"] | {"plays": played.get(use["key"], [])}} for use in model_uses(game)}


def shown_model(use: Mapping[str, Any], assets: Mapping[str, bytes]) -> "Model":
    """As it was baked: at rest, standing on y = 0, and neither scaled nor turned."""
    from gamekiln.assets.models.reader import model_of

    return model_of(assets[glb_path(use["key"])], glb_path(use["key"]))


def _request(
    name: str, source: ModelSource, role: str, path: Path, is_short: bool, context: Context
) -> ModelRequest | None:
    report, file, kind = context.report, None, None
    place = path if is_short else (*path, "file" if source.file else "kind")
    if source.file and source.kind:
        report.error("E_SCHEMA", path, "a model is either a file or a built-in kind", 'remove "file" or "kind"')
    elif source.file:
        file = context.existing_file(source.file, place)
        if file and not file.lower().endswith(SUFFIXES):
            hint = "export it as glTF 2.0 Binary, and name the .glb file"
            report.error("E_ASSET", place, f"{quote(file)} is not a .glb or .gltf file", hint)
    elif source.kind is None:
        kind = catalog.choose(name, role)
    elif not (kind := match(source.kind, catalog.KINDS) or catalog.kind_for(source.kind)):
        hint = did_you_mean(source.kind, catalog.KINDS, "or name a .glb file")
        report.error("E_ASSET", place, f"there is no built-in model {quote(source.kind)}", hint)
    options = read_options(source, path, context.locator, report)
    return None if report.failed(path) else ModelRequest(file=file, kind=kind, color=source.color, options=options)


def _facts(request: ModelRequest, path: Path, context: Context) -> "Facts | None":
    with context.blaming(path):
        facts: Facts = context.media.model_facts(request, context.files, context.run_generators)
        if request not in context.own.get("models", {}).values():  # Once for all that share it.
            for message, hint in facts.doubts:
                context.report.warning("W_ASSET", path, message, hint)
            if facts.generator and not context.run_generators:
                note_not_run(facts.generator, path, context)
        return facts
    return None


def _key(request: ModelRequest, context: Context) -> str:
    """The file's name or the kind, and a number if another bake has that name already."""
    keys: dict[str, ModelRequest] = context.own.setdefault("models", {})
    stem = posixpath.splitext(posixpath.basename(request.file))[0] if request.file else request.kind or ""
    stem = portable(re.sub(r"[^A-Za-z0-9_-]+", "_", stem).strip("_")[:60] or "model")
    if known := next((key for key, other in keys.items() if other == request), None):
        return known
    taken = {key.lower() for key in keys}
    key = next(each for number in count(1) if (each := f"{stem}-{number}" if number > 1 else stem).lower() not in taken)
    keys[key] = request
    return key
