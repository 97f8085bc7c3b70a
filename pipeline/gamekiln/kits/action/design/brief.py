"""The design of a game: few fields and nearly all enumerated, so that a small model, or a person, can fill it."""

from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, Field

from gamekiln.kits import design
from gamekiln.kits.design import Fields, NamedList, Part

Palette = Literal["night", "forest", "desert", "neon", "candy", "ocean", "lava", "snow"]
Goal = Literal["reach_exit", "collect_all", "collect_all_then_exit", "defeat_all", "score_target", "survive"]
Ability = Literal["double_jump", "dash", "stomp", "shoot"]
Archetype = Literal["walker", "hopper", "chaser", "shooter", "turret"]
Hazard = Literal["spikes", "pits"]
Mechanic = Literal["springs", "moving_platforms", "crumbling_platforms", "ladders", "locked_door"]
Terrain = Literal["open", "cave", "halls", "islands", "climb"]
Speed = Literal["slow", "normal", "fast"]
Length = Literal["short", "medium", "long"]
Feel = Literal["snappy", "floaty", "heavy"]
Name = Annotated[str, Field(min_length=1, max_length=40)]

MOST_ENEMY_KINDS = 5


class Player(Part):
    character: Name = Field("Hero", description="Who the player is: a singular English noun, such as Ninja or RedFox.")
    abilities: tuple[Ability, ...] = Field((), description="What the player can do besides move.")
    jump_tiles: float = Field(3.5, ge=1.5, le=8, description="The height of a jump. 3.5 is usual.")
    speed: Speed = Field("normal", description="How fast the player moves.")
    speed_scale: float = Field(1.0, ge=0.5, le=3, description="Multiplies that speed. 1 is usual.")
    health: int = Field(3, ge=1, le=99, description="Hits that cost a life.")
    lives: int = Field(3, ge=1, le=99, description="Deaths until the game is lost.")


class Enemy(Part):
    name: Name = Field(description="A singular English noun, such as Slime or FireBat.")
    archetype: Archetype = Field("walker", description="How it behaves.")
    count: int = Field(4, ge=1, le=40, description="How many there are in a level.")
    speed: Speed = Field("normal", description="How fast it moves.")
    flies: bool = Field(False, description="Whether it flies.")
    boss: bool = Field(False, description="Whether it is the large foe at the end.")


class Collectible(Part):
    name: Name = Field("Coin", description="A singular English noun, such as Coin or Star.")
    count: int = Field(20, ge=0, le=100, description="How many there are in a level; 0 for none.")


class Brief(Part):
    title: str = Field("Untitled", min_length=1, max_length=80, description="The game's name.")
    genre: str = Field("platformer", description="The kind of game.")
    palette: Palette = Field("forest", description="The colours, scenery and music.")
    scenery: Literal["auto", "space"] = Field("auto", description="`space` sets the game among the stars instead.")
    terrain: Terrain = Field("open", description="The shape of the levels.")
    goal: Goal = Field("reach_exit", description="How a level is won.")
    target: int = Field(0, ge=0, le=100_000, description="The seconds to survive or the score to reach; 0 for usual.")
    difficulty: int = Field(2, ge=1, le=5, description="1 is for small children, 5 is brutal.")
    length: Length = Field("medium", description="The size of a level.")
    levels: int = Field(1, ge=1, le=9, description="How many levels there are.")
    feel: Feel = Field("snappy", description="How moving feels.")
    juice: Literal["subtle", "normal", "wild"] = Field("normal", description="How much shake and squash there is.")
    player: Player = Field(default_factory=Player)
    enemies: tuple[Enemy, ...] = Field((), max_length=MOST_ENEMY_KINDS, description="Each kind of foe.")
    collectible: Collectible = Field(default_factory=Collectible)
    hazards: tuple[Hazard, ...] = Field((), description="Dangers in the terrain.")
    mechanics: tuple[Mechanic, ...] = Field((), description="What the levels are built around.")

    @property
    def boss(self) -> Enemy | None:
        return next((enemy for enemy in self.enemies if enemy.boss), None)

    @property
    def is_armed(self) -> bool:
        return "shoot" in self.player.abilities or "stomp" in self.player.abilities


class Layout(Part):
    """What a game's terrain follows from, besides its seed. Keeping it keeps the terrain while the brief changes."""

    attempt: int = Field(ge=0, le=1000)
    reach: tuple[Annotated[int, Field(ge=0, le=99)], ...] = Field(max_length=40)
    """The widest gap that the chunks may ask for, for a landing 0, 1, 2... tiles higher."""
    difficulty: int = Field(ge=1, le=5)
    arena: bool
    extra: int = Field(ge=0, le=40)
    """Sections added to make room for a crowd."""


class StoredBrief(design.StoredBrief, Brief):
    layout: Layout | None = None

    parts: ClassVar = {"player": Player, "enemies": Enemy, "collectible": Collectible, "layout": Layout}
    free_text = ("title", "name", "character")
    spread = ("player",)
    moving = (("feel",), *(("player", key) for key in ("abilities", "jump_tiles", "speed", "speed_scale")))
    named = NamedList("enemies", "foe", MOST_ENEMY_KINDS, "enemy", ("Slime", "Bat", "Spider", "Ghost", "Robot", "Bee"))

    def summary(self) -> str:
        foes = ", ".join(f"{enemy.count} {enemy.name}" for enemy in self.enemies) or "no foes"
        place = self.palette if self.scenery == "auto" else self.scenery
        cast = f"{self.player.character}; {foes}; {self.collectible.count} {self.collectible.name}"
        return f"{self.title}: {place} {self.genre}, {self.goal} ({cast})"

    @classmethod
    def field_behind(cls, path: str, written: Fields) -> str:
        top, _, rest = path.partition(".")
        if top != "entities":
            if "rules" in path:
                return "goal"
            return "seed" if top.startswith("level") else "palette" if top == "settings" else ""
        name = rest.partition(".")[0]
        foes = written.get("enemies")
        named = [(f"enemies[{at}]", foe) for at, foe in enumerate(foes if isinstance(foes, list) else ())]
        named += [("collectible", written.get("collectible")), ("player", {"name": "Player"})]
        owners = (field for field, each in named if isinstance(each, dict) and name.startswith(str(each.get("name"))))
        return next(owners, "hazards" if name == "Spikes" else "mechanics")


def limits(model: type[BaseModel], field: str) -> tuple[float, float]:
    facts = model.model_fields[field].metadata
    low, high = (next(getattr(each, key) for each in facts if hasattr(each, key)) for key in ("ge", "le"))
    return low, high
