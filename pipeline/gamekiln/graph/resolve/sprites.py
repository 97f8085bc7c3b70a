"""An entity's `sprite`: what to draw or load, and the collider that the picture implies."""

import re
from typing import Any

from gamekiln.graph.model import (
    AiSprite,
    FileSprite,
    GeneratedSprite,
    Generator,
    ScriptSprite,
    Shape,
    SpriteFacts,
    SpriteRequest,
)
from gamekiln.graph.parts import read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.generators import may_run, names_generator, note_not_run, resolve_generator
from gamekiln.graph.source import AiSource, GenerateSource, LookSource, SpriteSource
from gamekiln.graph.suggest import match, quote
from gamekiln.system.files import beside

_FORMS = 'write "auto", a path, {"file": PATH, ...}, {"generate": {...}}, {"ai": {...}} or {"generator": FILE}'
_SIZE = re.compile(r"\s*([1-9]\d{0,5})\s*(?:[xX×,*]\s*([1-9]\d{0,5})\s*)?")
_KEY = re.compile(r"auto|none|#[0-9a-f]{6}")


def resolve_sprite(
    name: str, raw: Any, facts: SpriteFacts, path: Path, context: Context, like: GeneratedSprite | None = None
) -> tuple[SpriteRequest | None, Shape | None]:
    """What `generate` leaves out is as in `like`, unless it names a kind."""
    sprite = _request(name, raw, facts, path, context, like)
    if isinstance(sprite, ScriptSprite) and not may_run(sprite.generator, path, context):
        return sprite, None
    if sprite is not None:
        with context.blaming(path):
            moving, warn = facts.body == "character", context.warning_at(path)
            return sprite, context.media.measure(sprite, context.settings, moving, context.files, warn)
    return None, None


def resolve_additions(listed: list[Any], has_sprite: bool, path: Path, context: Context) -> tuple[Generator, ...]:
    """Scripts that add to the sprite. They need its pixels, so the sprites stage runs them."""
    if listed and not has_sprite:
        context.report.error("E_SCHEMA", path, "there is no sprite to add to", 'add "sprite": "auto"', key=True)
    generators = []
    for at, raw in enumerate(listed):
        if generator := resolve_generator(raw, (*path, at), context):
            generators.append(generator)
            if not context.run_generators:
                note_not_run(generator, (*path, at), context)
    return tuple(generators)


def _request(
    name: str, raw: Any, facts: SpriteFacts, path: Path, context: Context, like: GeneratedSprite | None
) -> SpriteRequest | None:
    report = context.report
    if names_generator(raw):
        generator = resolve_generator(raw, path, context)
        return ScriptSprite(generator=generator) if generator else None
    if isinstance(raw, str) and match(raw, ["auto"]):
        return _generated(name, LookSource(), facts, path, context)
    files = context.files
    is_kind = isinstance(raw, str) and raw in context.media.sprite_kinds()
    if is_kind and files.kind(files.find(beside(context.locator.file_of(path), raw))) == "absent":
        hint = f'to have one drawn, write {{"generate": {{"kind": "{raw}"}}}}'
        report.error("E_ASSET", path, f"there is no file {quote(raw)}", hint)
        return None
    if isinstance(raw, str) and raw:
        file = context.existing_file(raw, path)
        return FileSprite(path=file) if file else None
    if not isinstance(raw, dict):
        report.error("E_SCHEMA", path, f"sprite cannot be {shown(raw)}", _FORMS)
        return None
    source = read_part(SpriteSource, raw, path, report)
    if sum(each is not None for each in (source.generate, source.ai, source.file)) != 1:
        if not report.failed(path):
            report.error("E_SCHEMA", path, "a sprite comes from exactly one source", _FORMS)
        return None
    if source.file is not None:
        return _own_file(source.file, source, path, context)
    for key in sorted(source.model_fields_set - {"generate", "ai"}):
        report.error("E_SCHEMA", (*path, key), f"{quote(key)} says how to read a file", "remove it", key=True)
    if source.ai is None:
        path = (*path, "generate")
        return _generated(name, read_part(GenerateSource, source.generate, path, report), facts, path, context, like)
    wish = read_part(AiSource, source.ai, (*path, "ai"), report)
    return AiSprite(prompt=wish.prompt, fallback=_generated(name, wish, facts, (*path, "ai"), context))


def frame_size(text: str) -> tuple[int, int] | None:
    size = _SIZE.fullmatch(text)
    return (int(size[1]), int(size[2] or size[1])) if size else None


def _own_file(name: str, source: SpriteSource, path: Path, context: Context) -> FileSprite | None:
    """The keys are the options of `gamekiln sprites import`."""

    def as_option(value: object) -> str:
        return ",".join(map(str, value)) if isinstance(value, list) else str(value)

    report, file = context.report, context.existing_file(name, (*path, "file"))
    grid = None if source.grid is None else frame_size(as_option(source.grid))
    if source.grid is not None and grid is None:
        report.error(
            "E_SCHEMA", (*path, "grid"), f"grid cannot be {shown(source.grid)}", 'write a size such as "16x24"'
        )
    if not report.failed(path) and not grid and (source.margin or source.spacing):
        report.error("E_SCHEMA", path, "margin and spacing describe a grid", 'add "grid", the size of one frame')
    if not _KEY.fullmatch(key := source.key.lower()):
        hint = 'use a colour such as "#ff00ff", "auto" or "none"'
        report.error("E_SCHEMA", (*path, "key"), f"key cannot be {shown(source.key)}", hint)
    if "" in source.anim:
        report.error("E_SCHEMA", (*path, "anim"), "a clip has no name", 'name it, such as "idle"')
    if file is None or report.failed(path):
        return None
    return FileSprite(
        path=file,
        grid=grid,
        rows=tuple(row.strip() for row in as_option(source.rows).split(",")) if source.rows else (),
        clips=tuple((clip, as_option(frames)) for clip, frames in source.anim.items()),
        fps=tuple(sorted(source.fps.items())),
        key=key,
        **source.model_dump(include={"margin", "spacing", "scale", "anchor"}),
    )


def _generated(
    name: str, look: LookSource, facts: SpriteFacts, path: Path, context: Context, like: GeneratedSprite | None = None
) -> GeneratedSprite:
    media = context.media
    kind = None
    if look.kind is not None:
        kind = context.choose(look.kind, media.sprite_kinds(), "sprite kind", (*path, "kind"), "E_SCHEMA")
    given: dict[str, Any] = {"color": look.color, "seed": look.seed}
    if isinstance(look, GenerateSource):
        given["size"] = look.size
        if look.features is not None:
            features = {
                context.choose(word, media.sprite_features(), "feature", (*path, "features", at), "E_SCHEMA")
                for at, word in enumerate(look.features)
            }
            given["features"] = tuple(sorted(filter(None, features)))
    inferred = like if like and kind is None else media.infer_sprite(name, facts, kind)
    return inferred.model_copy(update={key: value for key, value in given.items() if value is not None})
