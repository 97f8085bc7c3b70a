import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekiln.assets.art import catalog
from gamekiln.graph.manifest.load import load_manifest
from gamekiln.kits.action.entities import sprite_facts
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.support.packs import small_graph


def facts(components="", body="character", **others):
    return sprite_facts(frozenset(components.split()), body, **others)


PLAYER = facts("PlayerInput PlatformerMovement")
ENEMY = facts("PatrolAI Health Hitbox", team="enemy")
PICKUP = facts("Collectible", "area", alias="coin")
SHOT = facts("Projectile Hitbox", "area")


@pytest.mark.parametrize(
    ("name", "known", "kind", "features"),
    [
        ("Player", PLAYER, "hero", ""),
        ("Ninja", PLAYER, "hero", "mask"),
        ("Fox", PLAYER, "hero", "ears tail"),
        ("Fox", ENEMY, "beast", ""),
        ("Star", PLAYER, "hero", ""),
        ("Goblin", ENEMY, "goblin", ""),
        ("GoblinArcher", ENEMY, "goblin", "bow"),
        ("FireBat", ENEMY, "flyer", ""),
        ("fire_bats", ENEMY, "flyer", ""),
        ("Firebat2", ENEMY, "flyer", ""),
        ("LaserBot", ENEMY, "robot", ""),
        ("SpiderBot", ENEMY, "robot", "legs"),
        ("SlimeKing", ENEMY, "slime", "crown"),
        ("SlimeBoss", ENEMY, "slime", ""),
        ("UFO", ENEMY, "ufo", ""),
        ("Crystal", PICKUP, "gem", ""),
        ("DragonEgg", PICKUP, "orb", ""),
        ("GoldKey", PICKUP, "key", ""),
        ("Cherries", PICKUP, "fruit", ""),
        ("FireBall", SHOT, "fireball", ""),
        ("SlimeThing", SHOT, "bullet", ""),
        ("SlimeSpawner", facts("Spawner", "area"), "spawner", ""),
        ("Door", facts("Gate", "static"), "door", ""),
        ("Door", facts("Gate", "static")._replace(side_view=False), "shutter", ""),
        ("Zork", facts("Gate", "static")._replace(side_view=False), "shutter", ""),
        ("Door", facts("TriggerZone", "area"), "exit", ""),
        ("Platform", facts("MovingPlatform", "static"), "platform", ""),
        ("Platform", facts("CrumblingPlatform", "static"), "crumble", ""),
        ("Zork", facts("Spring", "area"), "spring", ""),
        ("Zork", facts("Collectible", "area", alias="key"), "key", ""),
        ("Zork", facts("Hitbox", "area", team="enemy"), "spikes", ""),
        ("Zork", facts("Dialogue"), "villager", ""),
        ("Zork", facts("Boss Health Hitbox PatrolAI", team="enemy"), "golem", ""),
        ("Zork", facts("Boss Health Hitbox FlyingAI Weapon", team="enemy"), "watcher", ""),
        ("敵", ENEMY, "slime", ""),
    ],
)
def test_the_name_then_the_components_choose_the_sprite(name, known, kind, features):
    sprite = catalog.infer(name, known)
    assert (sprite.kind, sprite.features) == (kind, tuple(features.split()))


def test_an_element_colours_a_creature_but_is_no_tint_for_the_thing_it_names():
    colors = [catalog.infer(name, ENEMY).color for name in ("IceWolf", "FireWolf", "PoisonWolf", "Wolf", "IceFox")]
    assert len(set(colors[:4])) == 4
    assert colors[4] == colors[0]
    assert catalog.infer("Crystal", PICKUP).color is None


def test_enemy_shots_differ_from_the_players():
    assert catalog.infer("EnemyBullet", SHOT).color != catalog.infer("Bullet", SHOT).color


def test_a_given_kind_still_takes_its_details_from_the_name():
    sprite = catalog.infer("NinjaSlime", PLAYER, kind="hero")
    assert (sprite.kind, sprite.features) == ("hero", ("mask",))


@given(st.text(max_size=30))
def test_any_name_gets_a_kind(name):
    assert catalog.infer(name, ENEMY).kind in catalog.kinds()


def test_the_tables_name_only_features_and_components_that_exist():
    components = {*load_manifest("action"), "character", "static", "area"}
    for kind in catalog.kinds().values():
        named = {feature for guise in kind.words.values() for feature in guise.features}
        assert named.union(kind.document.words("has"), kind.document.words("wears")) <= set(catalog.features()), (
            kind.name
        )
        assert {part for entry in kind.components for part in entry.split("+")} <= components, kind.name


def test_choosing_and_measuring_load_no_painter():
    script = (
        "import sys; from gamekiln.assets.art import catalog; from gamekiln.graph.model import Settings;"
        "catalog.body_shape(catalog.infer('Ninja'), Settings()); print({'numpy', 'PIL'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").strip() == "set()"


@pytest.mark.parametrize(
    ("name", "known", "usually", "in_an_adventure"),
    [
        ("Block", facts("", "static"), "crate", "block"),
        ("Crate", facts("Pushable", "static"), "crate", "crate"),
        ("Zork", facts("Pushable", "static"), "block", "block"),
        ("ClayPot", facts("Health Hurtbox", "static"), "crate", "pot"),
        ("Sword", PICKUP, "coin", "sword"),
        ("Sword", SHOT, "slash", "slash"),
        ("SwordGoblin", ENEMY, "goblin", "goblin"),
        ("Shield", PICKUP, "coin", "shield"),
        ("Shield", ENEMY, "slime", "slime"),
        ("HeartContainer", PICKUP, "heart", "container"),
        ("Stairs", facts("TriggerZone", "area"), "exit", "stairs"),
        ("CaveMouth", facts("Doorway", "area"), "doorway", "cave"),
        ("Door", facts("Gate", "static"), "shutter", "shutter"),
        ("Button", facts("Switch", "area"), "switch", "button"),
        ("Plate", facts("Switch", "area"), "switch", "pad"),
        ("Shopkeeper", facts("Dialogue"), "villager", "shopkeeper"),
    ],
)
def test_more_names_are_known_in_an_adventure(name, known, usually, in_an_adventure):
    known = known._replace(side_view=False)
    assert catalog.infer(name, known).kind == usually
    assert catalog.infer(name, known._replace(in_game=frozenset({"Melee"}))).kind == in_an_adventure


def test_a_built_in_verb_on_any_entity_makes_an_adventure_and_a_games_own_of_that_name_does_not(tmp_path):
    graph = small_graph()
    graph["entities"]["Player"]["components"]["melee"] = {}
    graph["entities"]["Block"] = {"body": "static", "sprite": "auto"}
    assert validate_data(graph, Files(tmp_path)).game.entities["Block"].sprite.kind == "block"
    (tmp_path / "components").mkdir()
    (tmp_path / "components/melee.gd").write_text("class_name Melee\nextends Component\n")
    assert validate_data(graph, Files(tmp_path)).game.entities["Block"].sprite.kind == "crate"
