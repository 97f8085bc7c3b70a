from itertools import combinations

import numpy as np
import pytest

from gamekiln.assets.art import catalog
from gamekiln.assets.art.palettes import PALETTES
from gamekiln.assets.art.sprites.look import Look
from gamekiln.assets.art.sprites.paint import paint
from gamekiln.assets.art.sprites.puppet import Puppet
from gamekiln.assets.art.sprites.source import read_document
from gamekiln.graph.model import GeneratedSprite, Settings, Shape
from gamekiln.kits.action.entities import sprite_facts

KINDS = catalog.kinds()
CREATURES = [name for name, kind in KINDS.items() if kind.role == "creature"]
PLAYER = sprite_facts(frozenset({"PlayerInput"}))
# Levels made for Spawn Point are laid out for these.
FIXED_SIZES = {
    "hero": (12, 16), "slime": (14, 10), "hopper": (13, 11), "flyer": (14, 10), "robot": (13, 13), "turret": (14, 14),
    "bug": (12, 12), "coin": (7, 7), "star": (9, 9), "gem": (7, 9), "heart": (8, 7), "orb": (8, 8), "door": (9, 63),
    "exit": (14, 24), "portal": (20, 20), "spikes": (15, 7), "bullet": (4, 4), "slash": (10, 16), "arrow": (10, 4),
}  # fmt: skip


def drawn(kind, look=None, shape=None, **request):
    return paint("A", GeneratedSprite(kind=kind, **request), look or Look(), shape)


def idle(sprite):
    return sprite.frames("idle")[0]


def on_screen(sprite):
    return tuple(side * sprite.sheet.scale for side in sprite.sheet.bounds[2:])


def test_the_old_kinds_keep_their_sizes():
    assert {kind: drawn(kind).sheet.bounds[2:] for kind in FIXED_SIZES} == FIXED_SIZES


@pytest.mark.parametrize(
    ("size", "tile_size", "pixel_size"),
    [(None, 32, 2), (None, 16, 1), (1.5, 32, 2), (0.5, 48, 2), ((70, 38), 32, 2), ((10, 10), 32, 1)],
)
def test_every_drawing_measures_what_the_catalog_says(size, tile_size, pixel_size):
    for kind in KINDS:
        shape = catalog.body_shape(GeneratedSprite(kind=kind, size=size), Settings(tile_size=tile_size), moving=False)
        sprite = drawn(kind, Look(tile_size=tile_size, pixel_size=pixel_size), size=size).placed_on(shape)
        points = np.array(sprite.sheet.outline())
        assert (tuple(points.max(axis=0) * 2), tuple(points.min(axis=0) * -2)) == (shape.size, shape.size), kind
        assert (sprite.sheet.scale, sprite.sheet.offset) == (pixel_size, (0, 0)), kind


def test_moving_bodies_are_round_and_as_tall_as_drawn():
    for name in CREATURES:
        shape = catalog.body_shape(GeneratedSprite(kind=name), Settings())
        assert shape.type in {"circle", "capsule"}
        assert shape.size[1] == KINDS[name].size[1] * 2


def test_drawings_use_only_known_inks():
    legend = read_document("inks")
    inks = {entry[0] for source in legend.fields for entry in legend.words(source)} | set("._")
    documents = [(kind.name, document) for kind in KINDS.values() for document in kind.lineage.values()]
    documents += [(feature.name, feature.document) for feature in catalog.features().values()]
    for name, document in documents:
        for section in document.sections():
            assert "clip" in section.title or set("".join(section.lines)) <= inks, (name, section.title)


def test_creatures_have_their_clips_and_each_shows_another_pose():
    for kind in CREATURES:
        clips = drawn(kind).sheet.animations
        assert {"idle", "hurt", "attack", "die"} <= set(clips), kind
        assert len({clip.frames for clip in clips.values() if not clip.loop}) == sum(not c.loop for c in clips.values())
        for name in clips:
            assert set(clips[name].frames) != {clips["idle"].frames[0]}, (kind, name)
    assert {"run", "jump", "fall", "dash", "climb", "wall"} <= set(drawn("hero").sheet.animations)


@pytest.mark.parametrize(
    ("kind", "clip"),
    [
        *((kind, "open") for kind in ("door", "shutter", "lock", "chest")),
        *((kind, "active") for kind in ("checkpoint", "switch")),
        ("spring", "bounce"),
        ("crumble", "crumble"),
    ],
)
def test_mechanisms_show_their_state(kind, clip):
    sprite = drawn(kind)
    assert any(not np.array_equal(frame, idle(sprite)) for frame in sprite.frames(clip))


def test_every_feature_shows_and_none_changes_collision():
    for kind in ("hero", "slime", "robot"):
        bare = drawn(kind)
        for feature in catalog.features():
            dressed = drawn(kind, features=(feature,))
            assert not np.array_equal(idle(dressed), idle(bare)), (kind, feature)
            assert dressed.sheet.outline() == bare.sheet.outline(), (kind, feature)


def test_any_kind_can_wear_everything_and_stay_on_its_canvas():
    for kind in KINDS.values():
        puppet = Puppet(kind, list(catalog.features().values()), 0)
        for name, motion in puppet.motions.items():
            for pose in motion.poses:
                frame = puppet.frame(pose, True)
                assert not (frame[[0, -1]].any() or frame[:, [0, -1]].any()), (kind.name, name)


def test_colour_and_seed_change_the_picture_and_never_the_collision():
    for kind in KINDS:
        usual, other = drawn(kind), drawn(kind, color="#10203080", seed=5)
        assert not np.array_equal(usual.pixels, other.pixels), kind
        assert usual.sheet.outline() == other.sheet.outline(), kind
    assert len({idle(drawn("hero", seed=seed)).tobytes() for seed in range(20)}) >= 18


def test_the_four_heroes_differ_in_silhouette():
    def silhouette(name):
        frame = idle(paint(name, catalog.infer(name, PLAYER), Look()))
        return {(y - frame.shape[0] / 2, x - frame.shape[1] / 2) for y, x in np.argwhere(frame[..., 3])}

    for first, second in combinations(map(silhouette, ("Player", "Ninja", "Knight", "Wizard", "Fox")), 2):
        assert len(first ^ second) > 30


@pytest.mark.parametrize("palette", PALETTES)
def test_a_palette_holds_every_pixel_and_keeps_the_shading(palette):
    for kind in KINDS:
        pixels = drawn(kind, Look(palette=palette)).pixels
        colors = set(map(tuple, pixels[pixels[..., 3] > 0][:, :3].tolist()))
        assert colors <= set(PALETTES[palette]), kind
        assert len(colors) >= 3, kind


def test_a_long_platform_repeats_its_middle_and_keeps_its_ends():
    short, long = idle(drawn("platform")), idle(drawn("platform", size=(160, 16)))
    assert np.array_equal(long[:, :20], short[:, :20])
    assert np.array_equal(long[:, -5:], short[:, -5:])
    assert np.array_equal(long[:, 6:29], long[:, 30:53])


def test_a_drawing_suits_the_shape_that_the_graph_chose():
    assert on_screen(drawn("door", shape=Shape(size=(32, 96)))) == (32, 96)
    assert on_screen(drawn("slime", shape=Shape(size=(84, 60)))) == (84, 60)
    shape = Shape(size=(20, 28))
    hero = drawn("hero", shape=shape).placed_on(shape)
    assert on_screen(hero) == (24, 32)
    assert max(y for _, y in hero.sheet.outline()) == 14


FOUR_WAYS = Look(side_view=False, four_ways=True)
TURNING = [name for name, kind in KINDS.items() if "turns" in kind.document.fields]


@pytest.mark.parametrize("kind", TURNING)
def test_a_creature_that_turns_has_a_front_and_a_back_and_collides_as_before(kind):
    plain, turning = drawn(kind, Look(side_view=False)), drawn(kind, FOUR_WAYS)
    assert not any("_" in clip for clip in plain.sheet.animations)
    for clip in KINDS[kind].document.words("turns"):
        views = [b"".join(map(np.ndarray.tobytes, turning.frames(clip + way))) for way in ("", "_down", "_up")]
        assert len(set(views)) == 3, clip
    shape = Shape(size=(24, 32))
    assert turning.placed_on(shape).sheet.outline() == plain.placed_on(shape).sheet.outline()


def test_every_feature_shows_from_the_front_and_the_back_and_no_face_shows_from_behind():
    assert {"hero", "villager", "skeleton", "goblin", "zombie", "robot", "beast"} <= set(TURNING)
    hero = KINDS["hero"]
    bare = {way: Puppet(hero, [], 0, way) for way in ("down", "up")}
    for name, feature in catalog.features().items():
        for way, plain in bare.items():
            pose = plain.motions["idle"].poses[0]
            worn = Puppet(hero, [feature], 0, way).frame(pose, False)
            assert name == "ghost" or (worn != plain.frame(pose, False)).any(), (name, way)
            assert way == "down" or ord("K") not in worn, name
