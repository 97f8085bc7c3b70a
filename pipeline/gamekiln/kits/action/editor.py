"""What the studio offers in an action game: entities to start from, and an empty stage for a new level."""

from typing import Any

from gamekiln.graph.genre import Genre
from gamekiln.graph.model import Game, Level
from gamekiln.kits.editor import Editor, Template

_COLUMNS, _ROWS = 30, 17
_FOE: dict[str, Any] = {"Health": {"max_health": 1}, "Hurtbox": {}, "Hitbox": {}}
_CHASES = "Comes after a player who is near."
_MORTAL = ("Health", "Hurtbox")


def _thing(body: str, **components: Any) -> dict[str, Any]:
    return {"body": body, "sprite": "auto", "components": components}


class ActionEditor(Editor):
    entity_keys = ("body", "team", "tags")

    def templates(self, genre: Genre) -> list[Template]:
        slow = {genre.movement: {"max_speed": 50}}

        def foe(title: str, name: str, doc: str, **components: Any) -> Template:
            return Template(title, name, doc, _thing("character", **components, **_FOE), player_needs=_MORTAL)

        walkers = [
            foe("Walking enemy", "Slime", "Walks to and fro, and hurts at a touch.", PatrolAI={}, **slow),
            foe("Chasing enemy", "Zombie", _CHASES, ChaseAI={}, **slow),
        ]
        from_the_side = [
            Template("Spring", "Spring", "Throws the player upwards.", _thing("area", Spring={})),
            Template("Ladder", "Ladder", "Paint a column of them to climb.", _thing("area", Ladder={})),
            Template("Moving platform", "Lift", "Carries the player to and fro.", _thing("static", MovingPlatform={})),
        ]
        return [
            *(walkers if genre.side_view else [foe("Walking enemy", "Slime", _CHASES, ChaseAI={}, **slow)]),
            foe("Flying enemy", "Bat", "Flies along a path.", FlyingAI={}),
            Template("Hazard", "Spikes", "Stays put, and hurts.", _thing("area", Hitbox={}), player_needs=_MORTAL),
            Template("Pickup", "Gem", "Adds to the score.", _thing("area", Collectible={"score": 10})),
            Template("Key", "Key", "Opens a lock.", _thing("area", Collectible={"kind": "key", "score": 0})),
            Template("Lock", "Lock", "Bars the way until the player brings a key.", _thing("static", Lock={})),
            Template(
                "Exit",
                "Exit",
                "Leads to the next level, and wins after the last.",
                _thing("area", TriggerZone={}),
                {"rules": [{"on": "$NAME.triggered", "do": "next_level()"}]},
            ),
            Template("Checkpoint", "Checkpoint", "Where the player comes back.", _thing("area", Checkpoint={})),
            Template("Sign", "Sign", "Says something.", _thing("area", Dialogue={"text": "Hello!"})),
            *(from_the_side if genre.side_view else ()),
            Template("Empty", "Thing", "A picture that does nothing yet.", _thing("area")),
        ]

    def new_map(self, game: Game, like: Level, enders: list[str]) -> list[list[str]]:
        rows = [["solid", *["empty"] * (_COLUMNS - 2), "solid"] for _ in range(_ROWS)]
        for wall in (-2, -1) if game.side_view else (0, -1):
            rows[wall] = ["solid"] * _COLUMNS
        walked = rows[-3 if game.side_view else _ROWS // 2]
        players = [each for each in (game.player, game.second_player) if each]
        walked[3 : 3 + len(players)] = players
        for column, name in zip(range(_COLUMNS - 4, 6, -3), enders, strict=False):
            walked[column] = name
        return rows
