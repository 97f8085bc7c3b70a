"""Pictures of sprites for people to look at: a contact sheet of one, and a gallery of many."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from gamekiln.assets.art import catalog
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.look import Look
from gamekiln.assets.art.sprites.pack import Packed
from gamekiln.assets.art.sprites.paint import paint
from gamekiln.assets.art.sprites.puppet import WAYS
from gamekiln.assets.art.ui import font
from gamekiln.graph.model import GeneratedSprite, Palette, SpriteFacts

_PAPER, _LIGHT, _DARK = "#2a2745", "#a9d6f0", "#454170"
_TEXT, _HEADING, _COLLISION = "#e8e6ff", "#ffd45e", "#ff2fb0"
_TEXT_ZOOM, _GAP = 2, 8
_LINE = font.HEIGHT * _TEXT_ZOOM
_PAGE_WIDTH = 1280
_GALLERY_ZOOM, _SMALLEST_CARD = 4, 96
_HEROES = (
    "Ninja",
    "Knight",
    "Wizard",
    "Fox",
    "Witch",
    "Archer",
    "Pirate",
    "Viking",
    "Astronaut",
    "Cowboy",
    "Rabbit",
    "Robot",
)
_NAMED = ("FireBat", "IceSlime", "LaserBot", "SlimeKing", "OrcChief", "Lich", "Imp", "Phoenix", "Crab", "Ruby")


class Card(NamedTuple):
    label: str
    picture: Image.Image


def contact_sheet(packed: Packed) -> Image.Image:
    """Every frame of every clip, on light and dark by turns, under the collision outline."""
    zoom = max(1, min(6, 192 // max(packed.sheet.frame_size)))
    outline = [(x * zoom, y * zoom) for x, y in packed.sheet.polygon]
    groups = {}
    for name, clip in packed.sheet.animations.items():
        entries = []
        for index, frame in enumerate(packed.frames(name)):
            picture = _on_card(_enlarged(frame, zoom), _DARK if index % 2 else _LIGHT)
            ImageDraw.Draw(picture).line([*outline, *outline[:1]], _COLLISION, width=2)
            entries.append(Card("", picture))
        groups[f"{name}: {clip.fps:g} fps, {'loops' if clip.loop else 'once'}"] = entries
    return _page(groups)


def gallery(palette: Palette = "none", seed: int = 0) -> Image.Image:
    """Every kind and feature, and some of what names alone give."""
    look = Look(palette=palette)
    player = SpriteFacts(frozenset({"any"}), role="player")
    groups = {
        "Players, by name": {name: catalog.infer(name, player) for name in _HEROES},
        "Others, by name": {name: catalog.infer(name) for name in _NAMED},
    }
    for kind in sorted(catalog.kinds().values(), key=lambda kind: (kind.role, kind.size[1] // 20)):
        groups.setdefault(f"Kinds: {kind.role}s", {})[kind.name] = GeneratedSprite(kind=kind.name)
    groups["Features"] = {name: GeneratedSprite(kind="hero", features=(name,)) for name in catalog.features()}

    def card(label: str, request: GeneratedSprite, clip: str = "idle") -> Card:
        sprite = paint(
            label, request.model_copy(update={"seed": seed}), look.model_copy(update={"four_ways": clip != "idle"})
        )
        picture = _enlarged(sprite.frames(clip)[0], _GALLERY_ZOOM)
        picture = picture.crop(picture.getbbox())
        width = max(_SMALLEST_CARD, picture.width + 2 * _GAP, _lettering(label).width)
        return Card(label, _on_card(picture, _LIGHT, (width, max(_SMALLEST_CARD, picture.height + 2 * _GAP))))

    entries = {title: [card(*entry) for entry in requests.items()] for title, requests in groups.items()}
    turning = {name: groups["Players, by name"][name] for name in _HEROES[:3]}
    turning |= {name: GeneratedSprite(kind=name) for name in ("goblin", "beast", "robot")}
    entries["From the front and the back"] = [card(*entry, f"idle_{way}") for entry in turning.items() for way in WAYS]
    return _page(entries)


def _enlarged(pixels: Pixels, zoom: int) -> Image.Image:
    return Image.fromarray(pixels.repeat(zoom, axis=0).repeat(zoom, axis=1))


def _on_card(picture: Image.Image, color: str, size: tuple[int, int] | None = None) -> Image.Image:
    card = Image.new("RGB", size or picture.size, color)
    card.paste(picture, ((card.width - picture.width) // 2, (card.height - picture.height) // 2), picture)
    return card


def _page(groups: Mapping[str, Sequence[Card]]) -> Image.Image:
    """Each group under its title, in rows that wrap."""
    pieces: list[tuple[Image.Image, int, int]] = []
    y = _GAP
    for title, entries in groups.items():
        pieces.append((_lettering(title, _HEADING), _GAP, y))
        y += _LINE + _GAP // 2
        for row in _rows(entries):
            x, y = _GAP, y + max(card.picture.height for card in row)
            for label, picture in row:
                pieces.append((picture.convert("RGBA"), x, y - picture.height))
                if label:
                    pieces.append((_lettering(label), x + (picture.width - _lettering(label).width) // 2, y))
                x += picture.width + _GAP
            y += _GAP + (_LINE if row[0].label else 0)
    page = Image.new("RGB", (max(x + piece.width for piece, x, _ in pieces) + _GAP, y), _PAPER)
    for piece, x, top in pieces:
        page.paste(piece, (x, top), piece)
    return page


def _rows(entries: Iterable[Card]) -> list[list[Card]]:
    rows: list[list[Card]] = []
    room = 0
    for card in entries:
        if card.picture.width > room:
            rows.append([])
            room = _PAGE_WIDTH - 2 * _GAP
        rows[-1].append(card)
        room -= card.picture.width + _GAP
    return rows


def _lettering(text: str, color: str = _TEXT) -> Image.Image:
    ink = Image.fromarray(font.written(text, _TEXT_ZOOM))
    lettering = Image.new("RGBA", ink.size, color)
    lettering.putalpha(ink)
    return lettering
