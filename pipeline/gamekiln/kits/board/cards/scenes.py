"""What a deckbuilder writes into its project."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from gamekiln.assets.art.emblems.request import Emblem
from gamekiln.engine import layout
from gamekiln.engine.kit import COVER, Scenes
from gamekiln.engine.text import Value
from gamekiln.graph.model import Game
from gamekiln.kits.board.cards.looks import Looks
from gamekiln.kits.board.cards.script import SCRIPT, effects_script

if TYPE_CHECKING:
    from PIL import Image


class CardsScenes(Scenes):
    def own(self, game: Game) -> Mapping[str, Value]:
        looks = Looks(game)
        pictures: dict[str, Value] = {
            key: {"picture": layout.res(layout.asset(each.asset)), "frames": each.frames}
            for key, each in looks.pictures().items()
        }
        return {
            "runs": {level.name: level.own["run"] for level in game.levels},
            "looks": pictures | looks.entities,
            "showcase": looks.showcase(),
            "villain": looks.villain() or "",
        }

    def files(self, game: Game) -> Mapping[str, bytes]:
        return {SCRIPT: effects_script(game)}

    def emblems(self, game: Game) -> Mapping[str, Sequence[Emblem]]:
        # Two tasks must not write one file.
        group_of = {each: name for name, group in Looks(game).groups.items() for each in group.values()}
        return {name: [each for each in group_of if group_of[each] == name] for name in group_of.values()}

    def cover(self, game: Game, assets: Mapping[str, bytes]) -> "Image.Image":
        from gamekiln.kits.board.cards.cover import draw_cover

        return draw_cover(game, assets, COVER[2:])
