"""What the engine shows of a map with `"look": "map"`, held against what Tiled's own rasterizer shows."""

import sys

import numpy as np
import pytest

from gamekiln.assets.art.scenery.picture import draw_level
from gamekiln.playtest.scripted import dismiss_engines
from tests.maps.painted import (
    COLUMNS,
    DIAGONAL,
    FLIP_X,
    FLIP_Y,
    FLIPS,
    ROWS,
    bare_graph,
    by_engine,
    by_sketch,
    by_tiled,
    csv,
    gallery,
    layer,
    noise,
    png,
    scattered,
    start,
    take,
    tileset,
    tmx,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Tiled and Xvfb come from Debian")

KEYED = noise(32, 16, 5)
KEYED[::3, ::2, :3] = (255, 0, 255)
PICTURES = {
    "ground.png": noise(64, 32, 1),
    "things.png": noise(64, 32, 2, holes=0.5),
    "spaced.png": noise(3 + 19 * 3 + 9, 3 + 19 * 2, 3, holes=0.3),
    "tall.png": noise(48, 40, 4, holes=0.2),
    "keyed.png": KEYED,
    "odd.png": noise(21, 9, 6, holes=0.2),
    "big.png": noise(37, 50, 7, holes=0.2),
    "cloud.png": noise(50, 22, 8, holes=0.6),
    "mist.png": np.random.default_rng(10).integers(0, 256, (40, 40, 4)),
    "dot.png": noise(1, 7, 9),
}
GROUND, THINGS = tileset(1, "ground.png"), tileset(11, "things.png")
FLOOR = layer("Floor", scattered(range(1, 9), 0))
TALL = tileset(21, "tall.png", (24, 40))
COLLECTION = tileset(
    31,
    "",
    (37, 50),
    inside='<tile id="0"><image source="odd.png"/></tile><tile id="4"><image source="big.png"/></tile>',
)
STEPS = [(5, 500), (0, 250), (7, 250)]
FRAMES = "".join(f'<frame tileid="{tile}" duration="{length}"/>' for tile, length in STEPS)
MOVING = tileset(41, "ground.png", inside=f'<tile id="2"><animation>{FRAMES}</animation></tile>')


def objects(*things, attributes=""):
    return f'<objectgroup name="Decor" {attributes}>{"".join(f"<object {each}/>" for each in things)}</objectgroup>'


def picture(source, attributes="", key=""):
    return f'<imagelayer name="Picture" {attributes}><image source="{source}" {key}/></imagelayer>'


def overlapping(order):
    return tmx(GROUND, TALL, FLOOR, layer("Trees", scattered((21, 22, 3), 3, 0.6, FLIPS)), attributes=order)


def chunk(x, y, cells):
    return f'<chunk x="{x}" y="{y}" width="16" height="16">{csv(np.resize(cells, (16, 16)))}</chunk>'


HEAP = [f'gid="35" x="{40 + 9 * at}" y="{150 - 7 * at}" width="37" height="50"' for at in range(6)]
EXACT = {
    "floor": tmx(GROUND, FLOOR),
    "flips": tmx(GROUND, THINGS, FLOOR, layer("Things", scattered(range(11, 19), 1, 0.7, FLIPS))),
    "margin": tmx(
        GROUND,
        tileset(11, "spaced.png", attributes='margin="3" spacing="3"'),
        tileset(21, "keyed.png", key="ff00ff"),
        FLOOR,
        layer("Things", scattered([*range(11, 17), 21, 22], 2, 0.8, FLIPS)),
    ),
    "shifted": tmx(
        GROUND,
        tileset(11, "things.png", inside='<tileoffset x="5" y="-3"/>'),
        tileset(21, "things.png", (8, 8)),
        FLOOR,
        layer("Things", scattered([*range(11, 19), 21, 30], 2, 0.5, FLIPS)),
    ),
    **{order: overlapping(f'renderorder="{order}"') for order in ("right-down", "right-up", "left-down", "left-up")},
    "collection": tmx(GROUND, COLLECTION, FLOOR, layer("Things", scattered((31, 35), 4, 0.2, FLIPS))),
    "groups": tmx(
        GROUND,
        THINGS,
        FLOOR,
        '<group name="Outer" offsetx="3" offsety="9"><group name="Inner" offsetx="2">',
        layer("Same", scattered(range(11, 19), 5, 0.3), 'offsety="-4"'),
        layer("Same", scattered(range(11, 19), 6, 0.3)),
        layer("Unseen", scattered(range(11, 19), 7), 'visible="0"'),
        '</group></group><group name="Off" visible="0">',
        layer("Inside", scattered(range(11, 19), 8)),
        "</group>",
    ),
    "objects": tmx(
        GROUND,
        tileset(11, "things.png", attributes='objectalignment="center"', inside='<tileoffset x="2" y="1"/>'),
        COLLECTION,
        FLOOR,
        objects(*HEAP),
        objects(*(each.replace('x="', 'x="1') for each in HEAP[:4]), attributes='draworder="index" offsetx="20"'),
        objects(
            *(f'gid="{31 | flip}" x="{10 + 30 * at}" y="20"' for at, flip in enumerate((0, FLIP_X, FLIP_Y))),
            'gid="31" x="120" y="30" width="42" height="27"',
            *(f'gid="31" x="{230 + at * 20}" y="30" width="21" height="9" rotation="{at * 90}"' for at in range(4)),
            f'gid="{12 | FLIP_X}" x="260" y="100" width="48" height="32" rotation="90"',
            f'gid="{13 | DIAGONAL}" x="280" y="160" width="16" height="16"',
            'name="gone" gid="35" x="230" y="190" visible="0"',
        ),
    ),
    "pictures": tmx(
        picture("cloud.png", 'repeatx="1" repeaty="1" offsetx="7" offsety="3"'),
        picture("dot.png", 'repeatx="1" offsetx="0" offsety="100"'),
        picture("big.png", 'offsetx="60" offsety="40"'),
        picture("keyed.png", 'repeaty="1" offsetx="200"', 'trans="ff00ff"'),
        picture("odd.png", 'x="250" y="30"'),
    ),
    "moving": tmx(
        GROUND,
        MOVING,
        FLOOR,
        layer("Water", scattered((43, 44), 9, 0.5, FLIPS)),
        objects('gid="43" x="100" y="100" width="32" height="32"'),
    ),
}
BLENDED = {
    "tinted": tmx(
        GROUND,
        THINGS,
        FLOOR,
        '<group name="Dim" opacity="0.8" tintcolor="#ffc080">',
        layer("Things", scattered(range(11, 19), 1, 0.7), 'opacity="0.6" tintcolor="#80ffff"'),
        objects('gid="12" x="100" y="100" width="32" height="32"'),
        picture("big.png", 'offsetx="200" tintcolor="#40ff40"'),
        "</group>",
        picture("mist.png", 'offsetx="30" offsety="120"'),
    )
}
RESAMPLED = {
    "turned": tmx(GROUND, COLLECTION, FLOOR, objects('gid="35" x="100" y="100" rotation="30"')),
    "stretched": tmx(GROUND, COLLECTION, FLOOR, objects('gid="35" x="100.4" y="150.7" width="50" height="81.5"')),
}
CHUNKS = chunk(-16, -16, scattered(range(1, 9), 1, flips=FLIPS)) + chunk(0, -16, scattered(range(1, 9), 2))
CORNERS = objects(
    *(f'name="solid" visible="0" x="{x}" y="{y}" width="16" height="16"' for x, y in ((-224, -224), (80, -48)))
)
ENDLESS = tmx(
    GROUND,
    f'<layer name="Floor"><data encoding="csv">{CHUNKS}</data></layer>',
    CORNERS,
    start(-5, -5),
    attributes='infinite="1"',
)
MAPS = {name: text.replace("</map>", f"{start()}</map>") for name, text in (EXACT | BLENDED | RESAMPLED).items()}
MAPS["endless"] = ENDLESS
LATER = 36
"""Ticks. The animation is in its second frame."""


def level_name(name):
    return name.replace("-", "_")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    files = {f"{name}.tmx": text for name, text in MAPS.items()} | {name: png(each) for name, each in PICTURES.items()}
    graph = bare_graph({level_name(name): f"{name}.tmx" for name in MAPS})
    graph["mapping"]["layers"] = dict.fromkeys(("Unseen", "Off"), "ignore")
    graph["mapping"]["objects"] = {"gone": "ignore"}
    made = gallery(graph, tmp_path_factory.mktemp("drawn"), files=files)
    assert [each for each in made.diagnostics if each.code.startswith(("W_NOT_IMPORTED", "W_MAP"))] == []
    return made


@pytest.fixture(scope="module")
def pictures(built):
    """By who drew it, and by map. `moving` is first, since the renderer's clock starts with the engine."""
    names = ["moving", *(name for name in MAPS if name != "moving")]
    takes = [take("moving", (0, LATER)), *(take(level_name(name)) for name in names[1:])]
    names.insert(1, "later")
    with pytest.MonkeyPatch.context() as patch:
        drawn = {"engine": by_engine(built, takes, patch), "sketch": by_sketch(built, takes)}
    dismiss_engines()
    found = {who: dict(zip(names, each, strict=True)) for who, each in drawn.items()}
    found["cover"] = {
        name: np.asarray(draw_level(built.game, level, built.assets), int)[1::2, 1::2]
        for name, level in zip(MAPS, built.game.levels, strict=True)
    }
    found["tiled"] = {name: by_tiled(built.folder / f"{name}.tmx")[: ROWS * 16, : COLUMNS * 16] for name in MAPS}
    found["tiled"]["later"] = by_tiled(built.folder / "moving.tmx", "--advance-animations", str(LATER * 1000 // 60))
    found["tiled"]["endless"] = by_tiled(built.folder / "endless.tmx")[32 : 32 + ROWS * 16, 32 : 32 + COLUMNS * 16]
    return found


def differences(pictures, who, name):
    return np.abs(pictures[who][name] - pictures["tiled"][name]).max(axis=2)


@pytest.mark.parametrize("who", ["engine", "sketch", "cover"])
@pytest.mark.parametrize("name", [*EXACT, "endless"])
def test_a_map_looks_as_in_tiled_pixel_for_pixel(pictures, who, name):
    assert len(np.unique(pictures["tiled"][name].reshape(-1, 3), axis=0)) > 500
    assert np.count_nonzero(differences(pictures, who, name)) == 0


@pytest.mark.parametrize("who", ["engine", "sketch"])
def test_animations_keep_tileds_time(pictures, who):
    assert (pictures["tiled"]["later"] != pictures["tiled"]["moving"]).any()
    assert np.count_nonzero(differences(pictures, who, "later")) == 0


@pytest.mark.parametrize("who", ["engine", "sketch", "cover"])
def test_opacity_and_tint_differ_only_by_rounding(pictures, who):
    assert differences(pictures, who, "tinted").max() <= 3


@pytest.mark.parametrize("who", ["engine", "sketch", "cover"])
@pytest.mark.parametrize("name", RESAMPLED)
def test_an_object_at_any_angle_or_size_covers_the_same_ground(pictures, who, name):
    """The two renderers sample it at other points, so only its outline can be compared."""
    floor = pictures["tiled"]["floor"]
    ours, theirs = (np.argwhere((pictures[each][name] != floor).any(axis=2)) for each in (who, "tiled"))
    assert np.abs(np.ptp(ours, axis=0) - np.ptp(theirs, axis=0)).max() <= 2
    assert np.abs(ours.mean(axis=0) - theirs.mean(axis=0)).max() < 1
