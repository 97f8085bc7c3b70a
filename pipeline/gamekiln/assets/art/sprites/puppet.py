"""Poses a kind: lays its parts and features on a canvas, frame by frame, as character codes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.effects import EFFECTS, EYES, Box
from gamekiln.assets.art.sprites.inks import choose
from gamekiln.assets.art.sprites.source import Document, Feature, Kind, Section, pair
from gamekiln.assets.art.sprites.trace import Mask

MARGIN = 14
"""Room around the body for hats, wings and movement. What stays empty is cropped later."""
_RUB_OUT = ord("_")
_AWAY_FROM_LIGHT = str.maketrans("54cnix", "43bmhv")
# Where features go on a kind that does not say, as fractions of its size.
_USUAL_ANCHORS = {
    "crown": (0.5, 0),
    "eyes": (0.6, 0.4),
    "back": (0.2, 0.4),
    "rump": (0.05, 0.75),
    "hand": (0.95, 0.7),
    "belly": (0.5, 0.75),
    "feet": (0.5, 1),
}
WAYS = ("down", "up")
"""The views besides the side. Each is drawn over the one before: what `up` leaves out is as in `down`."""
_MIDWAY = ("crown", "eyes", "back", "rump", "belly", "feet")


class Part(NamedTuple):
    x: int
    y: int
    codes: Pixels
    drawn: Mask
    mode: str
    """`front`, `behind` (fills only empty pixels), `paint` (recolours only drawn ones) or `loose` (never collides)."""


class Pose(NamedTuple):
    """One line of a clip."""

    tokens: tuple[str, ...]
    beats: int


class Motion(NamedTuple):
    poses: list[Pose]
    fps: float
    loop: bool


class Attachment(NamedTuple):
    place: str
    """The anchor or the part that its section names."""
    slot: str
    variants: dict[str, Part]


class Puppet:
    def __init__(self, kind: Kind, worn: Sequence[Feature], seed: int, way: str = "") -> None:
        """`way` is one of WAYS, or nothing for the side view."""
        self.kind = kind
        self._way = way
        self._views = ("", *WAYS)[: ("", *WAYS).index(way) + 1]
        self.box = Box(MARGIN, MARGIN, *kind.size)
        self.motions: dict[str, Motion] = {}
        self._parts: dict[str, Part] = {}
        self._options: dict[str, list[Part]] = {}
        for view in self._views:
            if view == "down":
                self.motions = {name: self.motions[name] for name in kind.document.words("turns")}
            elif view == "up":
                self._parts |= {name: self._flipped(part) for name, part in self._parts.items() if self._swaps(name)}
            for document in kind.lineage.values():
                for section in _sections(document, view):
                    self._add(section)
        is_numbered = "numbered" in kind.document.words("traits")
        self._chosen = self._parts | {
            name: [self._parts[name], *options][
                seed % (len(options) + 1) if is_numbered else choose(len(options) + 1, seed, name)
            ]
            for name, options in self._options.items()
        }
        self._attachments = [attachment for feature in worn for attachment in self._attach(feature)]
        self._assembled: dict[tuple[tuple[str, ...], bool], Pixels] = {}

    def frame(self, pose: Pose, offbeat: bool) -> Pixels:
        """`offbeat` frames show the second drawing of capes, tails and wings."""
        key = (tuple(token for token in pose.tokens if token[0] != "~"), offbeat)
        if key not in self._assembled:
            self._assembled[key] = self._assemble(key[0], self._chosen, self._attachments, offbeat)
        frame = self._assembled[key]
        for token in pose.tokens:
            if token[0] == "~":
                name, _, amount = token[1:].partition(":")
                frame = EFFECTS[name](frame, self.box, int(amount or 0))
        return frame

    def body(self) -> Pixels:
        """What collides: the bare resting pose inside the kind's size, whatever the seed and the features."""
        solid = {name: part for name, part in self._parts.items() if part.mode != "loose"}
        tokens = [token for token in self.motions["idle"].poses[0].tokens if token[0] != "~"]
        inside = self._assemble(tokens, solid, (), False)[MARGIN:-MARGIN, MARGIN:-MARGIN]
        body = self._canvas()
        body[MARGIN:-MARGIN, MARGIN:-MARGIN] = (inside != 0) | ("boxy" in self.kind.document.words("traits"))
        return body

    def _canvas(self) -> Pixels:
        return np.zeros((self.box.height + 2 * MARGIN, self.box.width + 2 * MARGIN), np.uint8)

    def _add(self, section: Section) -> None:
        match section.title:
            case ["clip", name] if section.lines:
                poses = [_pose(line) for line in section.lines]
                self.motions[name] = Motion(poses, float(section.arguments[0]), "once" not in section.arguments)
            case ["clip", name]:
                del self.motions[name]
            case ["or", name]:
                self._options.setdefault(name, []).append(_part(section))
            case [name]:
                self._parts[name] = _part(section)
                self._options.pop(name, None)

    def _attach(self, feature: Feature) -> list[Attachment]:
        """A feature's drawings made for this rig (`[rig slot]`), or else its general ones (`[anchor]`)."""
        rigs = [[rig] for rig in self.kind.lineage]
        fitted = any(section.title[:-1] in rigs for section in _sections(feature.document, ""))
        attachments: list[Attachment] = []
        for view in self._views:
            sections = [
                each for each in _sections(feature.document, view) if each.title[:-1] in (rigs if fitted else [[]])
            ]
            redrawn = {section.title[-1] for section in sections}
            attachments = [each for each in attachments if each.place not in redrawn]
            if view == "up":
                attachments = [each for each in attachments if each.place != "eyes"]
                for each in filter(lambda each: self._swaps(each.slot), attachments):
                    each.variants.update({name: self._flipped(part) for name, part in each.variants.items()})
            for section in sections:
                place, _, variant = section.title[-1].partition(".")
                slot, x, y = (place, 0, 0) if fitted else self._anchor(place)
                if not variant:
                    attachments.append(Attachment(place, slot, {}))
                latest = next(each for each in reversed(attachments) if each.place == place)
                latest.variants[variant] = _part(section, x, y)
        return attachments

    def _anchor(self, name: str) -> tuple[str, int, int]:
        words = self.kind.document.words
        if given := self._way and words(f"down {name}"):
            return given[0], *pair(given[1])
        across, down = _USUAL_ANCHORS[name]
        slot, x, y = "body", int(across * self.box.width), int(down * self.box.height)
        if given := words(name):
            slot, (x, y) = given[0], pair(given[1])
        return slot, self.box.width // 2 if self._way and name in _MIDWAY else x, y

    def _swaps(self, name: str) -> bool:
        """Whether a part changes sides when the kind turns its back."""
        return name.partition(".")[0] in self.kind.document.words("sided")

    def _flipped(self, part: Part) -> Part:
        x = self.box.width - part.x - part.codes.shape[1]
        return part._replace(x=x, codes=part.codes[:, ::-1], drawn=part.drawn[:, ::-1])

    def _assemble(
        self, tokens: Sequence[str], parts: dict[str, Part], attachments: Sequence[Attachment], offbeat: bool
    ) -> Pixels:
        canvas = self._canvas()
        behind: list[tuple[Part, int, int]] = []
        for token in tokens:
            name, _, shift = token.partition("@")
            slot, _, variant = name.partition(".")
            x, y = pair(shift) if shift else (0, 0)
            if part := parts.get(name) or parts.get(slot):
                _stamp(canvas, part, x, y)
            for attachment in attachments:
                if attachment.slot == slot:
                    drawings = attachment.variants
                    extra = drawings.get(variant or "-") or drawings.get("offbeat" if offbeat else "") or drawings[""]
                    if extra.mode == "behind":
                        behind.append((extra, x, y))
                    else:
                        _stamp(canvas, extra, x, y)
        for extra, x, y in behind:
            _stamp(canvas, extra, x, y)
        return canvas


def _sections(document: Document, view: str) -> Iterator[Section]:
    """Those of one view, without its name in their titles."""
    for section in document.sections():
        if section.title[0] == view:
            yield section._replace(title=section.title[1:])
        elif not view and section.title[0] not in WAYS:
            yield section


def _pose(line: str) -> Pose:
    text, _, beats = line.partition("*")
    return Pose(tuple(text.split()), int(beats or 1))


def _part(section: Section, from_x: int = 0, from_y: int = 0) -> Part:
    place, *options = section.arguments or ["0,0"]
    x, y = pair(place)
    lines = section.lines or ["."]
    width = max(map(len, lines))
    lines = [line.ljust(width, ".") for line in lines]
    if "mirrored" in options:
        options.remove("mirrored")
        lines = [line + line[::-1].translate(_AWAY_FROM_LIGHT) for line in lines]
    codes = np.frombuffer("".join(lines).encode().replace(b".", b"\0"), np.uint8).reshape(len(lines), -1)
    return Part(from_x + x, from_y + y, codes * (codes != _RUB_OUT), codes != 0, options[0] if options else "front")


def _stamp(canvas: Pixels, part: Part, x: int, y: int) -> None:
    left, top = MARGIN + part.x + x, MARGIN + part.y + y
    under = canvas[top : top + part.codes.shape[0], left : left + part.codes.shape[1]]
    where = part.drawn
    if part.mode == "behind":
        where = where & (under == 0)
    elif part.mode == "paint":
        where = where & (under != 0) & ~EYES[under]
    np.copyto(under, part.codes, where=where)
