"""The studio's map painter, on puzzles."""

from tests.support.puzzles import SOKOBAN
from tests.support.studio import RunningStudio, read_json

PLAIN = SOKOBAN | {"settings": {"scenery": "flat", "music": "none"}}
LETTERS = {"legend": {"@": "Player", "$": "Crate", "o": "Goal", "*": ["Goal", "Crate"]}, "level": {"map": ["@$o*."]}}


def test_a_map_is_painted_with_stacks_and_what_cannot_be_painted_says_why(tmp_path):
    (tmp_path / "games").mkdir()
    with RunningStudio(tmp_path) as studio:
        folder = studio.add_game("one", PLAIN | LETTERS)
        view = studio.get("/api/games/one/map")
        assert (dict(view["legend"])["*"], view["placed"]) == (
            {"terrain": ".", "entity": "Crate", "under": ["Goal"]},
            [],
        )
        studio.edit("one", "map", "map", level="main", runs=[{"column": 4, "row": 0, "symbol": "#"}])
        assert read_json(folder / "graph.json")["level"]["map"] == ["@$o*#"]

        folder = studio.add_game("dots", PLAIN | {"level": {"map": ["@$. "]}})
        runs = [{"column": 2, "row": 0, "symbol": "."}, {"column": 3, "row": 0, "symbol": "\N{MIDDLE DOT}"}]
        studio.edit("dots", "map", "map", level="main", runs=runs)
        assert read_json(folder / "graph.json")["level"]["map"] == ["@$ ."]

        studio.add_game("pack", PLAIN | {"levels": ["a.xsb"]}, {"a.xsb": "#@$.#\n\n#.$@ #"})
        view = studio.get("/api/games/pack/map?level=level2")
        assert (view["levels"], len(view["placed"]), "a pack" in view["locked"]) == (["level1", "level2"], 3, True)
