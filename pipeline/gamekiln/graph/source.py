"""The graph as users write it. Each model checks one object; the objects inside it are read as parts of their own,
so that a mistake in one hides nothing in the others."""

import re
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, Strict, WithJsonSchema

from gamekiln.graph.model import LevelSelect, Palette
from gamekiln.graph.parameters import COLOR, full_color
from gamekiln.graph.text import composed
from gamekiln.graph.themes import ThemeOrAuto
from gamekiln.graph.versions import VERSION


def part(name: str) -> WithJsonSchema:
    """Stands for a definition that json_schema.py supplies."""
    return WithJsonSchema({"part": name})


def _one_line(value: Any) -> Any:
    """A title goes into window bars and file dialogs, where stray spaces and control characters do harm."""
    return re.sub(r"[\x00-\x20\x7f-\xa0]+", " ", composed(value)).strip() if isinstance(value, str) else value


Flag = Annotated[bool, Strict()]
Int = Annotated[int, Strict()]
Number = Annotated[float, Strict(), Field(allow_inf_nan=False)]
Seed = Annotated[int, Strict(), Field(ge=-(2**63), le=2**63 - 1)]
Color = Annotated[str, Field(pattern=COLOR.pattern), AfterValidator(full_color)]
Cell = Annotated[int, Strict(), Field(ge=0)]
Side = Annotated[Number, Field(gt=0, le=16384)]
Pixels = Annotated[int, Strict(), Field(ge=64, le=8192)]
SpriteSide = Annotated[int, Strict(), Field(ge=4, le=1024)]
Multiple = Annotated[Number, Field(ge=0.5, le=6)]
FileName = Annotated[str, Field(min_length=1, max_length=1000)]
ComponentsPart = Annotated[dict[str, Any], part("components")]
RulesPart = list[Annotated[Any, part("rule")]]
LegendPart = dict[str, Annotated[Any, part("meaning")]]
VariablesPart = Annotated[dict[str, Any], part("variables")]
UsesPart = dict[str, Annotated[Any, part("use")]]


class Source(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    stand_ins: ClassVar[dict[str, Any]] = {}
    """Values to go on checking with when a required key is missing or wrong."""


class SolidSource(Source):
    color: Color | None = Field(None, description="The body of solid ground.")
    top: Color | None = Field(None, description="Its upper edge.")


class OnewaySource(Source):
    color: Color | None = Field(None, description="Platforms that can be jumped through from below.")
    top: Color | None = Field(None, description="Allowed, as in Spawn Point; platforms have one colour.")


class TilesSource(Source):
    solid: Annotated[Any, part("solid")] = {}
    oneway: Annotated[Any, part("oneway")] = {}


class SettingsSource(Source):
    tile_size: Int = Field(32, ge=8, le=128, description="The side of a map cell, in pixels.")
    viewport: tuple[Pixels, Pixels] = Field((960, 540), description="The window's width and height, in pixels.")
    zoom: Number = Field(1.0, ge=0.5, le=4, description="How close the camera is.")
    lives: Int = Field(3, ge=1, le=99, description="Deaths until the game is lost.")
    endless: Annotated[bool, Strict()] = Field(False, description="It is played for a score, and needs no win.")
    gravity: Number | None = Field(None, ge=0, le=10000, description="In px/s². The default is the genre's.")
    seed: Seed = Field(0, description="Decides everything random.")
    difficulty: Int = Field(3, ge=1, le=5, description="The tuner aims for lower win rates the higher this is.")
    juice: Literal["default", "none"] = Field("default", description="`none` leaves effects off every entity.")
    background: Color | None = Field(None, description="The colour behind the level. The default is the theme's.")
    tiles: Annotated[Any, part("tiles")] = Field({}, description="Colours for the terrain.")
    tile_style: Literal["pixel", "flat"] = Field("pixel", description="Drawn tiles, or plain blocks of colour.")
    directions: Literal[2, 4] = Field(2, description="With 4, drawn characters seen from above also face up and down.")
    pixel_size: Int = Field(2, ge=1, le=2, description="Screen pixels to an art pixel.")
    pixel_palette: Palette = Field("none", description="Limits the art to a classic palette.")
    scenery: ThemeOrAuto = Field("auto", description="The theme of levels that name none.")
    music: FileName = Field("auto", description="`auto`, `none`, or a WAV, Ogg, MP3 or FLAC file.")
    tileset: Annotated[Any, part("tileset")] = Field(None, description="An image to draw the terrain from.")
    parallax: Annotated[Any, part("parallax")] = Field(None, description="Pictures in place of the theme's backdrop.")
    title_picture: FileName | None = Field(None, description="A picture that fills the title screen.")
    logo: FileName | None = Field(None, description="A picture in place of the name on the title screen, or `none`.")
    icon: FileName | None = Field(None, description="A picture for the window and the web page.")
    font: Annotated[Any, part("font")] = Field(None, description="The font of all text.")
    colors: Annotated[Any, part("colors")] = Field(None, description="Of the menus, the dialogue and the HUD.")
    camera: Annotated[Any, part("camera")] = Field(None, description="The camera of levels that have none.")
    clock: Annotated[bool, Strict()] | None = Field(
        None, description="Whether the HUD has a clock. By default it has one if a rule uses time."
    )
    level_select: LevelSelect | None = Field(None, description="Which levels a player can choose from a menu.")
    language: str = Field("en", max_length=35, description="Of the built-in menus and the page, such as `de`.")


class ShapeSource(Source):
    type: Literal["rect", "circle", "capsule", "triangle", "spikes", "none"] = "rect"
    size: tuple[Side, Side] = Field((28.0, 28.0), description="Width and height, in pixels.")
    color: Color | None = Field(None, description="The default follows the entity's role.")


class LookSource(Source):
    kind: Annotated[str, part("sprite_kind")] | None = Field(None, description="The default follows the entity's name.")
    color: Color | None = Field(None, description="The main colour.")
    seed: Seed | None = Field(None, description="Picks one of the variations.")


class GenerateSource(LookSource):
    features: Annotated[list[Annotated[str, part("sprite_feature")]], Field(fail_fast=True)] | None = Field(
        None, description="Details to add."
    )
    size: Multiple | tuple[SpriteSide, SpriteSide] | None = Field(
        None, description="A multiple of the usual size, or width and height in pixels."
    )


class AiSource(LookSource):
    stand_ins = {"prompt": "?"}

    prompt: str = Field(min_length=1, max_length=2000, description="What the image model should draw.")


class GeneratorSource(Source):
    stand_ins = {"generator": "?"}

    generator: FileName = Field(description="A Python file that defines `generate`. Building the game runs it.")
    args: dict[str, Any] = Field({}, description="Keyword arguments for `generate`.")
    timeout: Number = Field(20.0, gt=0, le=600, description="Seconds that the script may run.")


class SpriteSource(Source):
    generate: Annotated[Any, part("generate")] = Field(None, description="Drawn by Gamekiln.")
    ai: Annotated[Any, part("ai")] = Field(None, description="Drawn by an image model.")
    file: FileName | None = Field(None, description="Your own file or folder. The other keys say how to read it.")
    grid: Annotated[Int, Field(ge=1, le=8192)] | str | list[Annotated[Int, Field(ge=1, le=8192)]] | None = Field(
        None, description='The size of one frame: "16x24", [16, 24], or 16 for a square.'
    )
    margin: Int = Field(0, ge=0, le=8192, description="Pixels around the grid.")
    spacing: Int = Field(0, ge=0, le=8192, description="Pixels between the grid's cells.")
    rows: list[str] | str = Field([], description='A clip for each row of the sheet. "" skips a row.')
    anim: dict[str, str | Int | list[Int | str]] = Field({}, description='The frames of each clip: {"run": "4-7,9"}.')
    fps: dict[str, Annotated[Number, Field(gt=0, le=1000)]] = Field({}, description="Frames a second, by clip.")
    key: str = Field("auto", description='The colour to make transparent: "#rrggbb", `auto` or `none`.')
    scale: Number | None = Field(None, ge=0.01, le=64, description="Screen pixels per image pixel.")
    anchor: Literal["bottom", "center"] = Field("bottom", description="How frames of different sizes line up.")


class EntitySource(Source):
    extends: str | None = Field(None, description="The entity to start from.")
    shape: Annotated[Any, part("shape")] = Field(None, description="Its collider, and its look if it has no sprite.")
    components: ComponentsPart = Field({}, description="Its behaviour: parameters by component name.")
    sprite: Annotated[Any, part("sprite")] = Field(None, description="`auto`, a file or folder, or a request.")
    sprite_generators: list[Annotated[Any, part("script")]] = Field(
        [], max_length=16, description="Python files that add hit zones or pose clips to the sprite."
    )
    tags: list[str] = Field(
        [], max_length=64, fail_fast=True, description="Names that it shares with others, for rules."
    )
    vars: VariablesPart = Field({}, description="Variables that each one has, with their starting values.")


class ColumnSource(Source):
    stand_ins = {"type": "text"}

    type: Annotated[str, part("column_type")] = Field(description="Such as `int`, `entity` or `list of row of waves`.")
    default: Any = Field(None, description="For rows that leave it out. With none, every row must give it.")
    min: Number | None = Field(None, description="The least that a number may be.")
    max: Number | None = Field(None, description="The most that a number may be.")
    choices: list[str] = Field([], fail_fast=True, description="All that a text may be.")


class TableSource(Source):
    stand_ins = {"columns": {}}

    columns: dict[str, Annotated[Any, part("column")]] = Field(description="Each column's type, by its name.")
    rows: list[Annotated[Any, part("row")]] = Field([], description="Values by column. A row may also have a `name`.")


class RuleSource(Source):
    stand_ins = {"on": "", "do": ""}

    on: str = Field(description="The event, such as `Coin.collected`.")
    condition: str | None = Field(None, alias="if", description="An expression that must be true.")
    do: str | Annotated[list[str], Field(min_length=1, fail_fast=True)] = Field(
        description="An action, or a list of them."
    )
    otherwise: str | Annotated[list[str], Field(fail_fast=True)] = Field(
        [], alias="else", description="What to do instead when the condition is false."
    )


class ActionSource(Source):
    keys: Annotated[Any, part("keys")] = Field(None, description="The keys and mouse buttons that do it.")
    keys2: Annotated[Any, part("keys")] = Field(None, description="The second player's keys.")
    pad: Annotated[Any, part("pad")] = Field(None, description="The gamepad buttons that do it.")
    label: Annotated[str, Field(max_length=24), BeforeValidator(_one_line)] = Field(
        "", description="What players see it called. The default is its name."
    )
    icon: Annotated[str, part("icon")] = Field("", description="Shown on its touch button in place of the label.")
    touch: Annotated[bool, Strict()] = Field(True, description="Whether a touch screen has a button for it.")


class MeaningSource(Source):
    stand_ins = {"entity": ""}

    entity: str = Field(description="The entity to place.")
    name: str | None = Field(None, description="For rules about this one alone. It can be placed once in a level.")
    vars: VariablesPart = Field({}, description="Starting values that differ from the entity's own.")
    components: ComponentsPart = Field({}, description="Parameters that differ from the entity's own.")
    sprite: Annotated[Any, part("sprite")] = Field(None, description="A picture in place of the entity's own.")
    color: Color | None = Field(None, description="Its main colour, or a tint for a picture from elsewhere.")


class PlacementSource(Source):
    stand_ins = {"at": (0, 0)}

    at: tuple[Cell, Cell] = Field(description="Column and row, from [0, 0] at the top left.")
    entity: str | None = Field(None, description="The entity to place. The default is the one that the map has there.")
    name: str | None = Field(None, description="For rules about this one alone.")
    vars: VariablesPart = Field({}, description="Starting values that differ from the entity's own.")
    components: ComponentsPart = Field({}, description="Parameters that differ from the entity's own.")
    sprite: Annotated[Any, part("sprite")] = Field(None, description="A picture in place of the entity's own.")
    color: Color | None = Field(None, description="Its main colour, or a tint for a picture from elsewhere.")


class MappingSource(Source):
    layers: UsesPart = Field({}, description="What everything in a layer becomes, by the layer's name.")
    values: UsesPart = Field({}, description="What a tile or an IntGrid value becomes: by name, number or property.")
    objects: UsesPart = Field({}, description="What an object or an LDtk entity becomes, by its name or class.")
    properties: dict[str, Annotated[Any, part("parameter_name")]] = Field(
        {}, description="The parameter that a property or a field sets, or `ignore`."
    )
    project: FileName | None = Field(None, description="Tiled's project file, or `none`. The default is the nearest.")
    look: Literal["map", "theme"] | None = Field(None, description="`map` shows the level in the editor's own art.")
    front: str | None = Field(None, description="With that look, the lowest layer that covers the player, or `none`.")
    hide: list[str] = Field([], description="With that look, layers that are not drawn. They still count for play.")


class EditorMapSource(MappingSource):
    stand_ins = {"file": "?"}

    file: FileName = Field(description="A Tiled map or world, an LDtk project, or a CSV file.")
    level: str | None = Field(None, description="Which level of an LDtk project or a Tiled world; `*` for all.")
    join: Flag | None = Field(None, description="Whether its edges lead to its neighbours in the editor's world.")


class LevelSource(Source):
    name: str | None = Field(None, description="For `goto_level`, tasks and files.")
    title: Annotated[str, Field(max_length=80), BeforeValidator(_one_line)] = Field(
        "", description="Shown when the level starts."
    )
    theme: ThemeOrAuto | None = Field(None, description="The default is `settings.scenery`.")
    music: FileName | None = Field(None, description="The default is `settings.music`.")
    tileset: Annotated[Any, part("tileset")] = Field(None, description="The default is `settings.tileset`.")
    parallax: Annotated[Any, part("parallax")] = Field(None, description="The default is `settings.parallax`.")
    camera: Annotated[Any, part("camera")] = Field(None, description="The default is `settings.camera`.")
    rules: RulesPart = Field([], description="Rules for this level alone.")


class EdgeSource(Source):
    stand_ins = {"to": ""}

    to: str = Field(description="The level on the other side.")
    offset: Int = Field(0, ge=-10000, le=10000, description="How many cells lower, or further right, that one starts.")


class MapLevelSource(LevelSource):
    stand_ins = {"map": []}

    map: Annotated[Any, part("map")] = Field(description="A list of rows, a map file, or a generator.")
    legend: LegendPart = Field({}, description="What each character of the map stands for.")
    placements: list[Annotated[Any, part("placement")]] = Field([], description="Entities and parameters by cell.")
    edges: Annotated[dict[str, Any], part("edges")] = Field({}, description="The level that each side leads into.")


class GraphSource(Source):
    stand_ins = {"name": "?", "genre": "", "entities": {}}

    schema_link: str = Field("", alias="$schema", description="Lets editors complete and check this file.")
    gamekiln: Int = Field(VERSION, ge=1, le=VERSION, description="The version of the format.")
    spawnpoint: Int = Field(1, ge=1, le=1, description="Marks a graph that was written for Spawn Point.")
    include: Annotated[Any, part("include")] = Field(None, description="JSON files to merge into this one.")
    name: Annotated[str, Field(min_length=1, max_length=80), BeforeValidator(_one_line)] = Field(
        description="The game's title."
    )
    genre: Annotated[str, part("genre")] = Field(description="The kind of game.")
    credits: list[Annotated[str, AfterValidator(composed)]] = Field(
        [], max_length=200, fail_fast=True, description="Lines for the credits screen."
    )
    settings: Annotated[Any, part("settings")] = Field({}, description="Settings for the whole game.")
    entities: dict[str, Annotated[Any, part("entity")]] = Field(description="Every kind of thing, by name.")
    legend: LegendPart = Field({}, description="Map characters that all levels share.")
    terrain: dict[str, Annotated[Any, part("terrain_kind")]] = Field(
        {}, description="The game's own kinds of tile, and changes to the built-in ones, by name."
    )
    mapping: Annotated[Any, part("mapping")] = Field(None, description="Tables that all Tiled and LDtk maps share.")
    level: Annotated[Any, part("level_or_file")] = Field(None, description="The only level.")
    levels: Annotated[list[Annotated[Any, part("level_or_file")]], Field(min_length=1)] | None = Field(
        None, description="Several levels, in playing order."
    )
    actions: dict[str, Annotated[Any, part("action")]] = Field(
        {}, description="The game's own actions, and other buttons for the built-in ones."
    )
    rules: RulesPart = Field([], description="What happens when.")
    hud: list[Annotated[Any, part("hud_item")]] | None = Field(None, description="What is shown over the game.")
    menus: dict[str, Annotated[Any, part("menu")]] = Field({}, description="Menus of choices that rules open, by name.")
    words: Annotated[dict[str, Any], part("words")] = Field({}, description="Text in place of the built-in words.")
    tables: dict[str, Annotated[Any, part("table")]] = Field({}, description="Data for rules and components, by name.")
    sounds: dict[str, Annotated[Any, part("sound")]] = Field({}, description="The game's own sounds, by name.")
