import subprocess
import sys
from functools import cache

import numpy as np
import pytest

from gamekiln.assets.models.cast.build import build
from gamekiln.assets.models.cast.catalog import KINDS, choose, kind_for
from gamekiln.assets.models.posing import posed, world_matrices
from gamekiln.assets.models.render import Eye, render
from gamekiln.assets.models.writer import write_glb

built = cache(build)
LOOPING = ("idle", "walk", "run", "fall")
FOE = {"idle", "attack", "hurt", "die"}
WALKER = FOE | {"walk", "run"}
NEEDED = {"player": WALKER | {"jump", "fall", "shoot"}, "turret": FOE | {"shoot"}}
NEEDED |= dict.fromkeys(("npc", "enemy", "flyer", "boss"), WALKER) | {"pickup": {"idle"}, "spring": {"active"}}


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_is_as_tall_as_it_says_and_has_the_clips_of_its_role(kind):
    model = built(kind)
    surfaces = posed(model)
    assert max(each.positions[:, 1].max() for each in surfaces) == pytest.approx(KINDS[kind].size[1], rel=0.13)
    assert sum(len(each.triangles) for each in surfaces) < 2500
    assert {clip.name for clip in model.clips} >= NEEDED.get(KINDS[kind].roles.split()[0], set())
    for clip in model.clips:
        if clip.name in LOOPING:
            assert world_matrices(model, clip, 0) == pytest.approx(world_matrices(model, clip, clip.length), abs=1e-6)


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_shows_the_colour_that_it_is_given(kind):
    surfaces = posed(build(kind, "#0000ff"))
    points = np.concatenate([each.positions for each in surfaces])
    eye = Eye.around(points.min(0), points.max(0), 1)
    given, usual = (render(each, eye, (40, 40), background=(0, 0, 0, 0)) for each in (surfaces, posed(built(kind))))
    assert (given != usual).any(2).sum() > 0.04 * (usual[..., 3] > 0).sum()


def test_the_golem_can_be_hit_in_its_weak_spot_only_from_behind():
    model = built("golem")
    (crystal,) = model.zones["weak"]
    assert world_matrices(model)[model.index(crystal), 2, 3] < -0.4


def test_a_kind_is_the_same_bytes_each_time():
    assert write_glb(build("golem")) == write_glb(built("golem"))


@pytest.mark.parametrize(
    ("name", "role", "kind"),
    [
        ("Hero", "player", "knight"),
        ("Fox", "player", "fox"),
        ("FireSlime", "enemy", "slime"),
        ("GhostKey", "pickup", "key"),
        ("KeyGhost", "enemy", "ghost"),
        ("cave_bats", "enemy", "bat"),
        ("StoneGuardian", "boss", "golem"),
        ("FireThing", "enemy", "slime"),
        ("Slime", "hazard", "slime"),
        ("Crate", "enemy", "crate"),
        ("Fire", "hazard", "fire"),
        ("GolemRock", "shot", "shot"),
        ("Exit", "goal", "portal"),
        ("Thing", "goal", "flag"),
        ("Thing", "flyer", "bat"),
        ("OakTree2", "decor", "tree"),
        ("Дерево", "anything", "crate"),
    ],
)
def test_a_name_and_a_role_choose_a_kind(name, role, kind):
    assert choose(name, role) == kind


def test_no_word_means_two_kinds():
    assert all(kind_for(word) == name for name, kind in KINDS.items() for word in (name, *kind.words.split()))
    assert kind_for("teapot") is None


def test_the_catalog_loads_no_numpy():
    script = "import sys, gamekiln.assets.models.cast.catalog; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
