"""Seamless textures for ground, floors and the tops of walls, at any size of tile."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from gamekiln.assets.art.scenery.inks import CLEAR, Inks, drawings, inks, trimmed
from gamekiln.assets.art.scenery.noise import Field, Mask, Whole, speckle, swell


@dataclass(frozen=True)
class Texture:
    """Besides its ink, each pixel knows its stone, so that depth darkens a stone as a whole."""

    inks: Inks
    to_centre: tuple[Field, Field]
    luck: Field
    """From 0 to 1, the same all over one stone."""


class Material(Protocol):
    def texture(self, size: int) -> Texture: ...


@dataclass(frozen=True)
class Cobbles:
    """Irregular stones. `letters` are the inks of the joint, and of a stone's shadow, body and light."""

    letters: str
    stone: tuple[int, int] = (8, 8)
    roundness: float = 1
    """Below 1, stones shrink to pebbles."""
    seed: int = 0

    def texture(self, size: int) -> Texture:
        across, down = (max(2, round(size / side)) for side in self.stone)
        y, x = np.indices((size, size))
        width, height = size / across, size / down
        near = np.arange(9)[:, None, None]
        column, row = (x // width).astype(int) + near % 3 - 1, (y // height).astype(int) + near // 3 - 1
        stone = column % across + row % down * across
        dx = (column + 0.1 + row % 2 * 0.4 + 0.5 * speckle(stone, stone, self.seed)) * width - x
        dy = (row + 0.15 + 0.7 * speckle(stone, stone, self.seed + 1)) * height - y
        reach = (dx / width) ** 2 + (dy / height) ** 2
        nearest = (reach.argmin(axis=0), y, x)
        stones = stone[nearest]
        joint = _borders(stones) | (reach[nearest] > 0.42 * self.roundness**2)
        return Texture(_bevelled(joint, self.letters), (dx[nearest], dy[nearest]), speckle(stones, stones, 7))


@dataclass(frozen=True)
class Bricks:
    """Courses of blocks, with letters as for Cobbles."""

    letters: str
    brick: tuple[int, int] = (16, 8)
    stagger: float = 0.5

    def texture(self, size: int) -> Texture:
        across, down = (max(2, round(size / side)) for side in self.brick)
        y, x = np.indices((size, size))
        row = y * down // size
        along = x * across / size + row % 2 * self.stagger
        stones = along.astype(int) % across + row * across
        joint = _borders(stones)
        painted = _bevelled(joint, self.letters)
        _, shadow, body, light = inks(self.letters)
        wear = speckle(x // 2, y, 3)
        painted[(painted == body) & (wear < 0.06)] = shadow
        painted[(painted == light) & (wear < 0.25)] = body
        to_centre = (0.5 - along % 1) * size / across, (row + 0.5) * size / down - y
        return Texture(painted, to_centre, speckle(stones, stones, 5))


@dataclass(frozen=True)
class Strata:
    """Wavy beds, one letter for each row of pixels."""

    letters: str
    wave: float = 3

    def texture(self, size: int) -> Texture:
        y, x = np.indices((size, size))
        bend = np.round(swell(size, size, (9, 14), 2) * self.wave).astype(int)
        beds = inks(self.letters)[fitted(len(self.letters), size)]
        starts = np.flatnonzero(np.diff(beds, prepend=CLEAR))
        row = (y + bend) % size
        bed = np.searchsorted(starts, row, side="right") - 1
        return Texture(beds[row], (x * 0.0, starts[bed] + 1.0 - row), np.full((size, size), 0.5))


@dataclass(frozen=True)
class Drawn:
    """One drawing that repeats. Depth darkens it in blocks of `block` pixels."""

    sheet: str
    block: int = 8

    def texture(self, size: int) -> Texture:
        (drawing,) = drawings(self.sheet)
        y, x = np.meshgrid(fitted(drawing.shape[0], size), fitted(drawing.shape[1], size), indexing="ij")
        middle = (self.block - 1) / 2
        row, column = np.indices((size, size)) // self.block
        luck = speckle(row, column, 1)
        return Texture(drawing[y, x], (middle - x % self.block, middle - y % self.block), luck)


@dataclass(frozen=True)
class Strewn:
    """Small drawings scattered over one ink, about one to each square of `spacing` pixels."""

    letter: str
    sheet: str
    spacing: int = 11

    def texture(self, size: int) -> Texture:
        painted = np.full((size, size), inks(self.letter)[0])
        marks = [trimmed(drawing) for drawing in drawings(self.sheet)]
        count = max(1, round(size / self.spacing))
        row, column = np.indices((count, count)).reshape(2, -1)
        lefts = (column + row % 2 * 0.5 + speckle(column, row, 1) * 0.5) * size / count
        tops = (row + speckle(column, row, 2) * 0.6) * size / count
        for index, (left, top) in enumerate(zip(lefts.astype(int), tops.astype(int), strict=True)):
            mark = marks[index % len(marks)]
            y, x = np.nonzero(mark)
            painted[(top + y) % size, (left + x) % size] = mark[y, x]
        return Texture(painted, (np.zeros((size, size)), np.zeros((size, size))), swell(size, size, (5, 4), 4))


def fitted(length: int, size: int) -> Whole:
    """Which of a pattern's `length` rows each of `size` rows shows, so that it repeats a whole number of times."""
    repeats = round(size / length)
    return np.arange(size) * length * repeats // size % length if repeats else np.arange(size)


def _borders(stones: Whole) -> Mask:
    borders: Mask = (stones != np.roll(stones, -1, 0)) | (stones != np.roll(stones, -1, 1))
    return borders


def _bevelled(joint: Mask, letters: str) -> Inks:
    """Stones lit from the top left."""
    mortar, shadow, body, light = inks(letters)
    above, below, right = np.roll(joint, 1, 0), np.roll(joint, -1, 0), np.roll(joint, -1, 1)
    painted: Inks = np.select([joint, below | right, above], [mortar, shadow, light], body).astype(np.uint8)
    return painted
