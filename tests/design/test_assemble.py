import json
import os
import random
import statistics
import subprocess
import sys
from collections import Counter

import pytest

from gamekiln.design.dataset.evaluation import PromptCase, cases
from gamekiln.design.redesign import seed_for
from gamekiln.graph.diagnostics import has_errors, warning
from gamekiln.graph.manifest.load import load_manifest
from gamekiln.kits.action.design import assemble as assembler
from gamekiln.kits.action.design.brief import Brief, Layout
from gamekiln.kits.action.design.builtin.designer import design
from gamekiln.kits.action.design.genres import recipes
from gamekiln.kits.action.genres.platformer.course import choose_chunks, chunks
from gamekiln.kits.action.kit import KIT
from gamekiln.kits.action.playtest.plan import make_plan
from gamekiln.playtest.proof import prove
from gamekiln.system.files import Files
from gamekiln.validation.validate import Validation, validate_data
from tests.design.briefs import assemble, random_brief
from tests.support.packs import build, godot


def test_200_random_briefs_validate_with_no_warning_and_hold_what_they_ask_for(tmp_path):
    for seed in range(200):
        brief = random_brief(random.Random(seed))
        game, found = validate_data(assemble(brief, seed).graph, Files(tmp_path))
        assert found == [], seed
        counts = Counter(each.entity for each in game.levels[-1].placements)
        assert [counts[each.name] for each in (brief.collectible, *brief.enemies)] == [
            each.count for each in (brief.collectible, *brief.enemies)
        ], seed
        assert len(game.levels) == brief.levels and ("spikes" in brief.hazards or not counts["Spikes"]), seed
        assert "pits" in brief.hazards or set(game.levels[0].rows[-1]) == {"#"}, seed


def test_every_layer_is_valid_and_has_the_same_terrain(tmp_path):
    for seed in range(12):
        brief = random_brief(random.Random(seed))
        results = [validate_data(assemble(brief, seed, layer).graph, Files(tmp_path)) for layer in range(3)]
        assert not any(has_errors(found) for _, found in results), seed
        movement, gameplay, finished = (game for game, _ in results)
        assert movement.levels[0].rows == gameplay.levels[0].rows == finished.levels[0].rows
        assert not movement.rules and not any(each.team == "enemy" for each in movement.entities.values())
        assert gameplay.rules == finished.rules and gameplay.levels[0].placements == finished.levels[0].placements
        assert not any(each.sprite for each in gameplay.entities.values())
        assert all(each.sprite for each in finished.entities.values())
        assert movement.entities["Player"].shape.size == finished.entities["Player"].shape.size


def test_another_process_assembles_the_same_graphs():
    script = "from tests.design.test_assemble import some_graphs; print(some_graphs())"
    done = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        check=True,
    )
    assert done.stdout.decode().strip() == some_graphs()


def some_graphs():
    return json.dumps([assemble(random_brief(random.Random(seed)), seed).graph for seed in range(8)])


def test_a_level_that_the_audit_faults_is_seeded_again(monkeypatch):
    verdicts = [[warning("W_UNREACHABLE", "level", "too high")], []]
    assembly = assembler.assemble(lambda graph, files: Validation(None, verdicts.pop(0)), Brief(title="Seeded again"))
    assert assembly.layout.attempt == 1


def test_twenty_prompts_give_twenty_different_games():
    prompts = [case.prompt for case in cases(PromptCase, "prompts.jsonl") if "buildable" not in case.stated][:20]
    graphs = [assemble(design(prompt).brief, seed_for(prompt)).graph for prompt in prompts]
    assert len({str(graph["level"]["map"]) for graph in graphs}) == 20
    assert len({(graph["settings"]["scenery"], str(graph["entities"]["Player"]["sprite"])) for graph in graphs}) == 20
    assert len({graph["settings"]["scenery"] for graph in graphs}) >= 7


def test_courses_get_harder_have_rests_and_show_each_mechanic_and_hazard():
    brief = Brief(difficulty=3, mechanics=("springs", "ladders"))
    layout = Layout(attempt=0, reach=recipes()["platformer"].reach(brief, 0.88), difficulty=3, arena=False, extra=0)
    courses = [choose_chunks(brief, layout, random.Random(seed)) for seed in range(30)]
    tiers = [[chunk.tier for chunk in course if not chunk.role] for course in courses]
    assert statistics.mean(each[0] for each in tiers) + 1 < statistics.mean(each[-1] for each in tiers)
    for course in courses:
        assert {"springs", "ladders"} <= {chunk.uses for chunk in course}
        assert set().union(*(chunk.hazards for chunk in course)) == {"spikes", "pits"}
        assert sum(chunk.role == "rest" for chunk in course) == 2


@pytest.mark.parametrize("chunk", [each for each in chunks() if not each.role], ids=lambda chunk: chunk.name)
def test_the_weakest_jump_that_a_chunks_tag_allows_reaches_all_of_it_from_both_ends(chunk, monkeypatch):
    players = (
        Brief.model_validate({"player": {"jump_tiles": tiles / 4, "speed": speed}})
        for tiles in range(6, 33)
        for speed in ("slow", "normal", "fast")
    )
    brief = next(each for each in players if chunk.suits(recipes()["platformer"].reach(each, 0.88)))
    start, finish = (next(each for each in chunks() if each.role == role) for role in ("start", "finish"))
    count = sum(row.count("o") for each in (start, chunk, finish) for row in each.rows)
    brief = Brief.model_validate(
        brief.model_dump() | {"title": chunk.name, "hazards": ["pits"], "collectible": {"count": count}}
    )
    for seed, way in enumerate((chunk, chunk.mirrored())):
        monkeypatch.setattr(
            "gamekiln.kits.action.genres.platformer.course.choose_chunks", lambda *_, way=way: [start, way, finish]
        )
        assert assemble(brief, seed).layout.attempt == 0


def test_every_genre_has_a_recipe():
    assert tuple(recipes()) == tuple(KIT.genres)


@pytest.mark.parametrize(
    "prompt",
    ["a short platformer where a fox collects 4 stars, then escapes", "short top-down: a wizard kills all 3 goblins"],
)
def test_a_bot_wins_it_in_the_engine(prompt, tmp_path):
    built = build(assemble(design(prompt).brief, seed_for(prompt)).graph, tmp_path, art=True)
    assert prove(make_plan(built.game, load_manifest("action")), built.pack.read_bytes(), godot()).replay


def test_a_player_who_cannot_fight_outruns_every_foe():
    foes = [{"name": "Wolf", "archetype": "chaser", "speed": "fast"}]
    brief = Brief.model_validate({"genre": "topdown", "difficulty": 5, "player": {"speed": "slow"}, "enemies": foes})
    entities = assemble(brief).graph["entities"]
    player, wolf = (entities[name]["components"]["TopDownMovement"]["max_speed"] for name in ("Player", "Wolf"))
    assert wolf < 0.6 * player
