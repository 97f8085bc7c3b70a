"""Which generated sprites there are, which one suits an entity, and what it will measure. Nothing here paints."""

import re
import unicodedata
import zlib
from collections.abc import Mapping
from functools import cache, partial

from gamekiln.assets.art.sprites.source import Feature, Guise, Kind, load_feature, load_kind, names_in, read_document
from gamekiln.graph.model import GeneratedSprite, Settings, Shape, SpriteFacts

_HERO = "hero"
NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SHORTEST_PIECE = 3
ART_PIXEL = 2
"""Screen pixels per pixel of a drawing. `pixel_size: 1` refines the picture and keeps its size."""
_DRAWN_FOR_TILE = 32
_SMALLEST = 2
_ROUND_ENOUGH = 1.45
_CLOSE_ENOUGH = (0.75, 1.4)


def kinds() -> Mapping[str, Kind]:
    return {name: load_kind(name) for name in names_in("kinds")}


def features() -> Mapping[str, Feature]:
    return {name: load_feature(name) for name in names_in("features")}


def infer(name: str, facts: SpriteFacts | None = None, kind: str | None = None) -> GeneratedSprite:
    """The sprite that a name asks for. With `kind`, only the colour and features follow the name."""
    facts = facts or SpriteFacts()
    split = partial(name_words, adventure=_is_adventure(facts))
    words = split(name)
    named = load_kind(kind) if kind else _named_kind(words, facts)
    base_words = next((each for each in map(split, facts.bases) if not named and _named_kind(each, facts)), [])
    chosen = named or _named_kind(base_words or split(facts.alias), facts) or load_kind(_usual_kind(facts))
    words += base_words
    if not kind:
        chosen = load_kind(
            chosen.document.fields.get("from the side" if facts.side_view else "from above", chosen.name)
        )
    own = [word for word in words if word in chosen.words or word in _adventure_words(chosen, facts)]
    guises = [chosen.words.get(word, Guise()) for word in own] or [Guise()]
    worn = {feature for guise in guises for feature in guise.features}
    if chosen.role == "creature":
        worn |= {feature.name for feature in features().values() if not set(feature.words).isdisjoint(words)}
    tinted = [tints()[word] for word in words if word in tints() and [word] != own]
    colors = tinted + [guise.color for guise in guises if guise.color]
    if facts.team == "enemy" or "enemy" in name.lower():
        colors += chosen.document.words("enemy color")
    # Two enemies that fall back on one kind should still look different.
    stranger = not named and chosen.role == "creature" and chosen.name != _HERO
    return GeneratedSprite(
        kind=chosen.name,
        color=colors[0] if colors else None,
        features=tuple(sorted(worn - set(chosen.document.words("has")))),
        seed=zlib.crc32(name.encode(errors="replace")) % 1000 if stranger else 0,
    )


def kind_named(name: str) -> Kind | None:
    """The kind that a name alone asks for, if any."""
    return _named_kind(name_words(name), SpriteFacts())


def body_shape(request: GeneratedSprite, settings: Settings, moving: bool = True) -> Shape:
    """The collider of an entity that has this sprite and no shape."""
    kind = load_kind(request.kind)
    width, height = art_size(kind, request, settings.tile_size)
    if moving:
        width = round(width * kind.girth / kind.size[0])
    return fitted_shape(width * ART_PIXEL, height * ART_PIXEL, moving, main_color(request))


def main_color(request: GeneratedSprite) -> str:
    colors = load_kind(request.kind).colors
    return request.color or colors[request.seed % len(colors)]


def name_words(name: str, adventure: bool = False) -> list[str]:
    """The known words in a name, in order: `FireBats`, `fire_bat` and `Firebat` all give fire and bat."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    pieces = [piece.lower() for piece in NAME_WORD.findall(plain)]
    words: list[str] = []
    while pieces:
        piece = pieces.pop(0)
        if pieces and piece + pieces[0] in vocabulary(adventure):
            words += [piece, piece + pieces.pop(0)]
        else:
            words += _known_words(piece, vocabulary(adventure))
    return words


def _known_words(piece: str, known: frozenset[str]) -> list[str]:
    forms = (piece, piece.removesuffix("s"), piece.removesuffix("es"), re.sub(r"ies$", "y", piece))
    for form in forms:
        if form in known:
            return [form]
    for form in forms:
        for cut in range(_SHORTEST_PIECE, len(form) - _SHORTEST_PIECE + 1):
            if form[:cut] in known and form[cut:] in known:
                return [form[:cut], form[cut:]]
    return []


def _named_kind(words: list[str], facts: SpriteFacts) -> Kind | None:
    """The last word names the thing (a SlimeSpawner is a spawner), but callings yield (a SlimeKing is a slime)."""
    role = _role(facts)
    found = [(place, kind) for place, word in enumerate(words) for kind in kinds().values() if word in kind.words]
    found = [(place, kind) for place, kind in found if role in {None, kind.role} or not _vague(words[place], kind)]
    found += [
        (place, kind)
        for place, word in enumerate(words)
        for kind in kinds().values()
        if word in _adventure_words(kind, facts) and (role != "creature" or kind.role == role or _fit(kind, facts))
    ]
    if role == "projectile":
        found = [(place, kind) for place, kind in found if kind.role != "creature"]
    if facts.role == "player":
        heroic = {place for place, kind in found if kind.name == _HERO}
        found = [(place, kind) for place, kind in found if kind.name == _HERO or place not in heroic]
        found = [(place, kind) for place, kind in found if kind.role == "creature"]

    def rank(match: tuple[int, Kind]) -> tuple[int, ...]:
        place, kind = match
        telling = kind.name != _HERO and not _vague(words[place], kind)
        fit = _fit(kind, facts)
        apt = words[place] in _adventure_words(kind, facts) and bool(fit or not kind.components)
        return kind.role == role, telling, place, apt, fit, words[place] in kind.words and kind.name == words[place]

    return max(found, key=rank)[1] if found else None


def _is_adventure(facts: SpriteFacts) -> bool:
    return not facts.in_game.isdisjoint(read_document("adventure").words("components"))


def _adventure_words(kind: Kind, facts: SpriteFacts) -> tuple[str, ...]:
    return kind.document.words("adventure words") if _is_adventure(facts) else ()


def _vague(word: str, kind: Kind) -> bool:
    return word in kind.document.words("vague")


def _fit(kind: Kind, facts: SpriteFacts) -> int:
    """How many of the entity's components, and its body, the kind's best `components` entry (`A+B`: both) names."""
    entries = (set(entry.split("+")) for entry in kind.components)
    return max((len(entry) for entry in entries if entry <= facts.components | {facts.body}), default=0)


def _role(facts: SpriteFacts) -> str | None:
    if facts.role in ("projectile", "pickup"):
        return facts.role
    if facts.body != "character":
        return None if facts.team == "enemy" else "prop"
    return "creature" if facts.components else None


def _usual_kind(facts: SpriteFacts) -> str:
    if facts.role == "player":
        return _HERO
    role = _role(facts)
    suited = [kind for kind in kinds().values() if _fit(kind, facts)]
    if suited:
        return max(suited, key=lambda kind: (kind.role == role, _fit(kind, facts))).name
    if facts.body == "character":
        return "villager" if facts.team != "enemy" else "slime" if facts.side_view else "bug"
    return "spikes" if facts.team == "enemy" else "crate" if facts.body == "static" else "orb"


@cache
def tints() -> Mapping[str, str]:
    table = read_document("tints")
    return {word: f"#{color}" for color in table.fields for word in table.words(color)}


@cache
def vocabulary(adventure: bool = False) -> frozenset[str]:
    of_kinds, of_features = (kind.words for kind in kinds().values()), (each.words for each in features().values())
    more = (kind.document.words("adventure words") for kind in kinds().values() if adventure)
    return frozenset(tints()).union(*of_kinds, *of_features, *more)


def art_size(kind: Kind, request: GeneratedSprite, tile_size: int, shape: Shape | None = None) -> tuple[int, int]:
    """The body's width and height in art pixels. `shape` is a collider that the graph chose itself."""
    width, height = kind.size
    if isinstance(request.size, tuple):
        return _whole(request.size[0] / ART_PIXEL, request.size[1] / ART_PIXEL)
    factor = (request.size or 1) * (tile_size / _DRAWN_FOR_TILE if kind.fills_tiles else 1)
    if request.size is None and shape is not None and shape.type != "none":
        room_x, room_y = (side / ART_PIXEL for side in shape.size)
        if kind.repeat_x or kind.repeat_y or kind.fills_tiles:
            return _whole(room_x, room_y)
        # Redrawing at a slightly different size would cost more in looks than it gains in fit.
        wanted = (room_x / width * room_y / height) ** 0.5
        factor = 1 if _CLOSE_ENOUGH[0] <= wanted <= _CLOSE_ENOUGH[1] else min(round(wanted * 4) / 4, 12)
    return _whole(width * factor, height * factor)


def fitted_shape(width: float, height: float, moving: bool, color: str) -> Shape:
    """A moving body is round underfoot, so that it never catches on the seam between two tiles."""
    if not moving:
        return Shape(type="rect", size=(width, height), color=color)
    if height <= width <= height * _ROUND_ENOUGH:
        return Shape(type="circle", size=(height, height), color=color)
    return Shape(type="capsule", size=(width, height), color=color)


def _whole(width: float, height: float) -> tuple[int, int]:
    return max(_SMALLEST, min(int(width + 0.5), 1024)), max(_SMALLEST, min(int(height + 0.5), 1024))
