"""The resolved graph: what `validate` hands to every later stage, and what `build/graph.json` holds.

Every default is filled in and nothing records how the source was laid out, so equal games give equal bytes.
"""

import json
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.hud import HudItem, Menu
from gamekiln.graph.map_art import MapArt, MapSprite
from gamekiln.graph.resolved import Resolved as Resolved
from gamekiln.graph.skin import OwnTileset, ParallaxLayer, Skin
from gamekiln.graph.themes import Theme

Palette = Literal["none", "pico8", "sweetie16", "endesga32"]
LevelSelect = Literal["none", "reached", "all"]
CameraMode = Literal["follow", "rooms", "scroll", "fixed"]
Border = Literal["left", "right", "up", "down"]
Components = dict[str, dict[str, Any]]
"""Parameter values by component name."""
Variables = dict[str, bool | float | str]

EMPTY, SOLID, ONEWAY = ".", "#", "="


class TileColors(Resolved):
    """Colours that the graph chose; `None` leaves the choice to the theme."""

    solid: str | None = None
    top: str | None = None
    oneway: str | None = None


class TerrainKind(Resolved):
    """A row of the table of terrain. It is at most one of solid, one-way, stopping feet and a slope."""

    name: str
    solid: bool = False
    oneway: bool = False
    stops_feet: bool = False
    slope: tuple[float, float] | None = None
    """The ground's height at the cell's left and right, as shares of a cell."""
    swim: bool = False
    speed: float = 1
    grip: float = 1
    push: tuple[float, float] = (0, 0)
    damage: int = 0
    hurts: Literal["players", "all"] = "players"
    hit_points: int = 0
    becomes: str = "empty"
    broken_by: tuple[str, ...] = ("dash", "head", "melee", "shot")
    art: str = "empty"
    """The built-in kind that it is drawn as."""
    color: str | None = None
    picture: str | None = None
    anywhere: bool = False
    """A rule or a script may put it in any level, so it is painted also for those whose maps lack it."""

    @property
    def is_ground(self) -> bool:
        """Whether it can be stood on."""
        return self.is_wall or self.oneway or self.slope is not None

    @property
    def is_wall(self) -> bool:
        """Whether the whole cell is closed to a body that walks."""
        return self.solid or self.stops_feet

    def played(self) -> dict[str, Any]:
        """The fields that affect play, where they differ from those of an empty cell."""
        return self.model_dump(mode="json", exclude={"art", "color", "picture", "anywhere"}, exclude_defaults=True)


PLAIN_TERRAIN = {
    EMPTY: TerrainKind.model_construct(name="empty"),
    SOLID: TerrainKind.model_construct(name="solid", solid=True, art="solid"),
    ONEWAY: TerrainKind.model_construct(name="oneway", oneway=True, art="oneway"),
}


class Settings(Resolved):
    tile_size: int = 32
    viewport: tuple[int, int] = (960, 540)
    zoom: float = 1
    lives: int = 3
    endless: bool = False
    gravity: float = 1600
    seed: int = 0
    difficulty: int = 3
    juice: Literal["default", "none"] = "default"
    background: str | None = None
    tiles: TileColors = TileColors()
    tile_style: Literal["pixel", "flat"] = "pixel"
    directions: Literal[2, 4] = 2
    pixel_size: Literal[1, 2] = 2
    pixel_palette: Palette = "none"
    language: str = "en"
    level_select: LevelSelect = "none"


class Shape(Resolved):
    type: Literal["rect", "circle", "capsule", "triangle", "spikes", "none"] = "rect"
    size: tuple[float, float] = (28, 28)
    color: str = "#ffffff"


class Generator(Resolved):
    """A Python file of the game's that runs at build time."""

    script: str
    args: dict[str, Any] = Field(default_factory=dict)
    timeout: float = 20


class GeneratedSprite(Resolved):
    source: Literal["generate"] = "generate"
    kind: str
    color: str | None = None
    features: tuple[str, ...] = ()
    seed: int = 0
    size: float | tuple[int, int] | None = None
    """A multiple of the kind's usual size, or screen pixels."""


class FileSprite(Resolved):
    source: Literal["file"] = "file"
    path: str
    grid: tuple[int, int] | None = None
    margin: int = 0
    spacing: int = 0
    rows: tuple[str, ...] = ()
    clips: tuple[tuple[str, str], ...] = ()
    fps: tuple[tuple[str, float], ...] = ()
    key: str = "auto"
    scale: float | None = None
    anchor: Literal["bottom", "center"] = "bottom"


class AiSprite(Resolved):
    source: Literal["ai"] = "ai"
    prompt: str
    fallback: GeneratedSprite


class ScriptSprite(Resolved):
    source: Literal["generator"] = "generator"
    generator: Generator


SpriteRequest = Annotated[
    GeneratedSprite | FileSprite | AiSprite | ScriptSprite | MapSprite, Field(discriminator="source")
]


Anchor = Literal["standing", "centred", "hanging"]


class Entity(Resolved):
    body: Literal["character", "static", "area"] = "character"
    team: Literal["player", "enemy", "neutral"] = "neutral"
    shape: Shape = Shape()
    """The body's collider, centred on the entity. With `traced`, it was fitted to the drawing."""
    traced: bool = False
    """The graph gave a sprite and no shape, so hitboxes, pickups and static bodies follow the drawing's outline."""
    anchor: Anchor = "standing"
    """Where in its cell it is, in a side view: on the bottom, at the centre or against the top."""
    components: Components = Field(default_factory=dict)
    sprite: SpriteRequest | None = None
    sprite_generators: tuple[Generator, ...] = ()
    """Scripts that add animation clips or hit zones to the sprite."""
    tags: tuple[str, ...] = ()
    vars: Variables = Field(default_factory=dict)
    """What each one's variables start at."""
    own: dict[str, Any] = Field(default_factory=dict)
    """Plain data that only the kit reads; so too in a level and in the game."""


class SpriteFacts(NamedTuple):
    """What is known of an entity besides its name, for choosing a drawing that suits it."""

    components: frozenset[str] = frozenset()
    body: str = "character"
    team: str = "neutral"
    side_view: bool = True
    role: Literal["", "player", "projectile", "pickup"] = ""
    alias: str = ""
    """A name to try if the entity's own says nothing."""
    bases: tuple[str, ...] = ()
    """The entities that it extends, nearest first. Their names are tried before the alias."""
    in_game: frozenset[str] = frozenset()
    """The built-in components that any of the game's entities has."""


class OwnLook(Resolved):
    """How some placements of an entity are drawn, in place of its own way."""

    entity: str
    sprite: SpriteRequest | None = None
    color: str | None = None
    """The shape's, or a tint for the sprite."""


class Placement(Resolved):
    entity: str
    column: int
    row: int
    look: str = ""
    """Its key among the game's looks, if it has one of its own."""
    components: Components = Field(default_factory=dict)
    """Only the parameters in which this one differs from its entity."""
    vars: Variables = Field(default_factory=dict)
    """Likewise its variables."""
    name: str = ""


class Link(Resolved):
    """A level generator's promise that the player can get from one (column, row) to the other."""

    label: str
    start: tuple[int, int]
    end: tuple[int, int]


class Rule(Resolved):
    path: str
    on: str
    condition: str | None = None
    do: tuple[str, ...]
    otherwise: tuple[str, ...] = ()
    """Its `else`."""

    @property
    def all_actions(self) -> tuple[str, ...]:
        """Those of both branches."""
        return (*self.do, *self.otherwise)


class Column(Resolved):
    type: Literal["number", "int", "text", "flag", "color", "entity", "sound", "level", "row"]
    table: str = ""
    """Whose rows it names, if its type is `row`."""
    is_list: bool = False

    def __str__(self) -> str:
        """As it is written."""
        return "list of " * self.is_list + self.type + (f" of {self.table}" if self.table else "")


class Table(Resolved):
    columns: dict[str, Column]
    """Every table has the column `name`, which is empty in a row that has none."""
    rows: tuple[dict[str, Any], ...] = ()

    def keys(self) -> list[str | int]:
        """Each row's name, or else its number."""
        return [row["name"] or at for at, row in enumerate(self.rows)]

    def values(self, column: str) -> list[Any]:
        """All that a column holds, with its lists opened out."""
        cells = [row[column] for row in self.rows]
        return [value for cell in cells for value in cell] if self.columns[column].is_list else cells


class Camera(Resolved):
    mode: CameraMode = "follow"
    size: tuple[float, float] = (0, 0)
    """Of a room, or of what a fixed or a scrolling camera shows, in the world's pixels."""
    at: tuple[int, int] | None = None
    """The cell in the middle of a fixed view."""
    speed: float = 0
    direction: Literal["right", "left", "up", "down"] = "right"
    edge: Literal["push", "carry", "kill"] = "push"
    """What scrolling does to the player. No other mode changes play."""


class Edge(Resolved):
    """A stretch of a level's border that leads into another level."""

    side: Border
    first: int
    last: int
    """The cells along that side, both included."""
    to: str
    shift: int = 0
    """Added to a cell along the side, it gives the cell in the other level."""
    walls: tuple[int, ...] = ()
    """The cells of the stretch that have a wall beyond them, at the start."""


class Level(Resolved):
    name: str
    path: str = "level"
    """Where the level stands in the graph: `level` or `levels[2]`."""
    title: str = ""
    theme: Theme = "forest"
    tileset: str | OwnTileset | None = None
    """The user's own tileset image."""
    parallax: tuple[ParallaxLayer, ...] = ()
    music: str = "auto"
    """`auto`, `none`, or the path of a sound file."""
    rows: tuple[str, ...] = ()
    """Terrain alone, all rows of one width, in the characters of `Game.terrain`. A level may have no map."""
    placements: tuple[Placement, ...] = ()
    named: dict[str, str] = Field(default_factory=dict)
    """The entity of each placement that has a name."""
    rules: tuple[Rule, ...] = ()
    links: tuple[Link, ...] = ()
    room: bool = False
    """A door or an edge joins it to others, so it is remembered while the player is elsewhere."""
    has_start: bool = True
    """False for a room with no player of its own. It is then placed at the room's first way in."""
    edges: tuple[Edge, ...] = ()
    camera: Camera = Camera()
    art: MapArt | None = None
    """From its editor, in place of the theme's tiles."""
    own: dict[str, Any] = Field(default_factory=dict)


class Sound(Resolved):
    """A file, or a named sound with changes to its synthesizer parameters."""

    file: str | None = None
    preset: str | None = None
    parameters: dict[str, float | str] = Field(default_factory=dict)


class Action(Resolved):
    """Something that a player does with a button."""

    name: str
    label: str = ""
    keys: tuple[str, ...] = ()
    keys2: tuple[str, ...] = ()
    """The second player's. Each player has a pad of their own, so `pad` serves both."""
    pad: tuple[str, ...] = ()
    touch: bool | None = None
    """Whether a touch screen has a button for it. `None` is yes, or for a built-in action, what the kit thinks."""
    icon: str = ""


class Controls(Resolved):
    actions: tuple[Action, ...] = ()
    used: tuple[str, ...] = ()
    """The names of those that mean something in this game."""
    pointer: bool = False
    """Something reads the pointer."""


class Game(Resolved):
    format: Literal[1] = 1
    name: str
    kit: str
    genre: str
    side_view: bool = False
    floor_is_wall: bool = True
    player: str = ""
    """The entity that the player controls. A kit may have none."""
    second_player: str = ""
    controls: Controls = Controls()
    credits: tuple[str, ...] = ()
    settings: Settings = Settings()
    skin: Skin = Skin()
    entities: dict[str, Entity]
    looks: dict[str, OwnLook] = Field(default_factory=dict)
    """By a key that is the entity's name, a hyphen and a hash. It names the look's sprite and its scene."""
    terrain: dict[str, TerrainKind] = Field(default_factory=PLAIN_TERRAIN.copy)
    """The first three kinds and any others that the game uses, by the ASCII character that stands for each in rows."""
    levels: tuple[Level, ...]
    rules: tuple[Rule, ...] = ()
    tables: dict[str, Table] = Field(default_factory=dict)
    menus: dict[str, Menu] = Field(default_factory=dict)
    hud: tuple[HudItem, ...] = ()
    words: dict[str, str] = Field(default_factory=dict)
    """The kit's words and the author's. The rest are the core's, in the game's language."""
    sounds: dict[str, Sound] = Field(default_factory=dict)
    """Every sound that the game can play, the nine built-in ones included."""
    scripts: dict[str, str] = Field(default_factory=dict)
    """The game's own GDScript, components and their helpers: each file's path by its class name."""
    own: dict[str, Any] = Field(default_factory=dict)

    def level_after(self, name: str) -> str | None:
        """Where `next_level()` leads from that level; None if it wins."""
        later = self.levels[[level.name for level in self.levels].index(name) + 1 :]
        return next((level.name for level in later if level.has_start), None)

    def tags(self) -> dict[str, list[str]]:
        """The entities that have each tag."""
        tags = sorted({tag for entity in self.entities.values() for tag in entity.tags})
        return {tag: [name for name, entity in self.entities.items() if tag in entity.tags] for tag in tags}

    def groups(self) -> dict[str, list[str]]:
        """The entities that each tag and each placement's name stands for. Levels may give one name to several."""
        groups = self.tags()
        for name, entity in sorted({pair for level in self.levels for pair in level.named.items()}):
            groups.setdefault(name, []).append(entity)
        return groups

    def drawn(self) -> dict[str, Entity]:
        """Each entity by its name, and by the key of each look the entity as that draws it."""
        drawn = dict(self.entities)
        for key, look in self.looks.items():
            entity = self.entities[look.entity]
            shape = entity.shape.model_copy(update={"color": look.color or entity.shape.color})
            drawn[key] = entity.model_copy(update={"sprite": look.sprite, "shape": shape})
        return drawn

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.player, self.second_player)))

    def canonical_json(self) -> bytes:
        return (json.dumps(self.model_dump(mode="json"), sort_keys=True, ensure_ascii=False) + "\n").encode()


class Validation(NamedTuple):
    game: Game | None
    """None if there is an error, or if a map or a sprite comes from a generator that was not run."""
    diagnostics: list[Diagnostic]
