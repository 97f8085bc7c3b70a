import io
import json
import struct
import zlib

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from gamekiln.assets.art.importers.images import decode_image
from gamekiln.assets.art.importers.load import load_sprite
from gamekiln.assets.art.importers.sheets import Grid
from gamekiln.assets.art.png import encode_png
from gamekiln.assets.art.sprites.pack import body_shape_of
from gamekiln.cli.main import main
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.support.games import small_graph, write_game
from tests.support.packs import write_files
from tests.support.sheets import figure, numbers, sheet_of


def saved(image, format="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, format, **options)
    return stream.getvalue()


def raw_png(width, height, depth, color_type, data, extra=()):
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, 0)), *extra]
    chunks += [(b"IDAT", zlib.compress(data)), (b"IEND", b"")]
    body = (
        struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data)) for tag, data in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(body)


def test_a_grid_with_margin_spacing_and_a_partial_column(load):
    sheet = np.zeros((38, 64, 4), np.uint8)
    for n in range(6):
        sheet[2 + n // 3 * 17 :, 2 + n % 3 * 17 :][:16, :16] = figure(n + 1)
    packed = load("a.png", {"a.png": sheet}, grid=Grid(16, 16, 2, 1), clips={"idle": "0-1,5", "death": "4-2"})
    assert numbers(packed) == {"idle": [1, 2, 6], "death": [5, 4, 3], "die": [5, 4, 3]}
    assert not packed.sheet.animations["die"].loop
    assert (packed.frames("idle")[2] == figure(6)).all()


def test_gutters_find_rows_and_keep_each_frame_where_it_was_drawn(load):
    sheet = sheet_of([1, 2, 0], [3, 4, 5])
    sheet[16:, 16:32] = figure(4, left=8, top=2)
    packed = load("a.png", {"a.png": sheet}, rows=("idle", "run"))
    assert numbers(packed) == {"idle": [1, 2], "run": [3, 4, 5]}
    assert (packed.frames("run")[1] == figure(4, left=8, top=2)).all()


def test_unevenly_packed_frames_stand_on_one_line(load):
    sheet = np.hstack([figure(1)[:, 3:11], figure(2)[:, 3:11], figure(1)[:, :1], figure(3)])
    packed = load("a.png", {"a.png": sheet})
    assert numbers(packed) == {"idle": [1, 2, 3]}
    assert len({frame[..., 3].tobytes() for frame in packed.frames("idle")}) == 1


def test_one_drawing_with_loose_parts_and_a_long_platform_stay_whole(load):
    drawing = figure(1)
    drawing[1:3, 5:8] = drawing[8:10, 11:13] = 255
    assert load("a.png", {"a.png": drawing}).sheet.bounds == (4, 1, 9, 13)
    assert load("b.png", {"b.png": np.full((8, 48, 4), 255, np.uint8)}).sheet.frame_size == (48, 8)


def test_a_strip_of_touching_frames_is_cut_into_squares(load):
    sheet = sheet_of([1, 2, 3])
    sheet[8, :] = (0, 0, 0, 255)
    assert numbers(load("a.png", {"a.png": sheet})) == {"idle": [1, 2, 3]}


@pytest.mark.parametrize(
    "names",
    [
        ["robot_idle.png", "robot_walk1.png", "robot_walk2.png", "robot_walk10.png"],
        ["Idle (1).PNG", "Walk (1).PNG", "Walk (2).PNG", "Walk (10).PNG"],
        ["p1Idle.png", "p1Walk01.png", "p1Walk02.png", "p1Walk10.png"],
        ["idle/0.png", "Walk/frame 1.png", "Walk/frame 2.png", "Walk/frame 10.png"],
    ],
)
def test_a_folder_is_grouped_by_name_in_natural_order(load, names):
    files = {f"art/{name}": figure(n) for n, name in enumerate(names, 1)}
    files |= {"art/Thumbs.db": b"x", "art/._idle.png": b"x", "art/art.sheet.png": figure(9)}
    assert numbers(load("art", files)) == {"idle": [1], "walk": [2, 3, 4], "run": [2, 3, 4]}


def aseprite(as_hash=True, image="hero.png", tags=()):
    """Four trimmed frames, each at a different place in its 16x16 canvas."""
    frames = [
        {
            "filename": f"hero {9 + n}.aseprite",
            "frame": {"x": 6 * n, "y": 0, "w": 6, "h": 10},
            "trimmed": True,
            "spriteSourceSize": {"x": 2 + n, "y": 5 - n, "w": 6, "h": 10},
            "sourceSize": {"w": 16, "h": 16},
            "duration": 300 if n == 1 else 100,
        }
        for n in range(4)
    ]
    frames = {frame.pop("filename"): frame for frame in frames} if as_hash else frames
    content = {"frames": frames, "meta": {"image": image, "frameTags": list(tags)}}
    return {
        "hero.json": json.dumps(content, sort_keys=True),
        "hero.png": np.hstack([figure(n + 1)[4:14, 4:10] for n in range(4)]),
    }


@pytest.mark.parametrize(("as_hash", "image"), [(True, "hero.png"), (False, "C:\\Users\\a\\Hero.PNG"), (True, "")])
def test_aseprite_trimming_and_durations(load, as_hash, image):
    packed = load("hero.json", aseprite(as_hash, image))
    assert all((frame == figure(n + 1, 2 + n, 5 - n)).all() for n, frame in enumerate(packed.frames("idle")))
    assert (packed.sheet.animations["idle"].fps, packed.sheet.animations["idle"].durations) == (10, (1, 3, 1, 1))


def test_a_folder_of_one_exported_sheet_is_cut_as_its_atlas_says(load):
    exported = {f"art/{name}": content for name, content in aseprite().items()}
    assert numbers(load("art", exported)) == {"idle": [1, 2, 3, 4]}


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ({"direction": "forward"}, [2, 3, 4]),
        ({"direction": "reverse"}, [4, 3, 2]),
        ({"direction": "pingpong"}, [2, 3, 4, 3]),
        ({"direction": "pingpong_reverse"}, [4, 3, 2, 3]),
        ({"direction": "pingpong", "repeat": "2"}, [2, 3, 4, 3, 2]),
        ({"repeat": "1"}, [2, 3, 4]),
    ],
)
def test_aseprite_tags(load, tag, expected):
    packed = load("hero.json", aseprite(tags=[{"name": "Run", "from": 1, "to": 3} | tag]))
    assert numbers(packed) == {"idle": expected[:1], "run": expected}
    assert packed.sheet.animations["run"].loop == ("repeat" not in tag)


ATLAS = """<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="sheet.png">
  <SubTexture name="alien_walk2.png" x="0" y="0" width="16" height="16"/>
  <SubTexture name="alien_walk1.png" x="20" y="4" width="6" height="10"
              frameX="-4" frameY="-4" frameWidth="16" frameHeight="16"/>
  <SubTexture name="alien_stand.png" x="32" y="0" width="16" height="16" rotated="true"/>
</TextureAtlas>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_xml_atlas_that_names_the_wrong_image(load, encoding):
    files = {"a.xml": ATLAS.encode(encoding), "a.png": np.hstack([figure(1), figure(2), np.rot90(figure(3), -1)])}
    packed = load("a.xml", files)
    assert numbers(packed) == {"idle": [3], "stand": [3], "walk": [2, 1], "run": [2, 1]}
    assert (packed.frames("idle")[0] == figure(3)).all()
    assert (packed.frames("run")[0] == figure(2)).all()
    assert numbers(load("a.xml", files, clips={"idle": "*walk*,alien_stand"})) == {"idle": [2, 1, 3]}


def test_a_gif_keeps_its_timing_and_transparency(load):
    first, *rest = (Image.fromarray(figure(n * 50, left=n * 2)) for n in (1, 2, 3))
    gif = saved(first, "GIF", save_all=True, append_images=rest, duration=[50, 50, 200], disposal=2)
    packed = load("a.gif", {"a.gif": gif})
    assert (packed.frames("idle")[2] == figure(150, left=6)).all()
    with pytest.raises(GamekilnError, match="cut short"):
        load("b.gif", {"b.gif": gif[: gif.rindex(b"\x21\xf9\x04") + 10]})
    assert (packed.sheet.animations["idle"].fps, packed.sheet.animations["idle"].durations) == (20, (1, 1, 4))


def test_every_kind_of_png_gives_the_same_sprite(load):
    clean = figure(200)
    body = clean[..., 3:] > 0

    def on(color):
        return np.where(body, clean[..., :3], color).astype(np.uint8)

    def deep(pixels):
        return b"".join(b"\0" + row.repeat(2).tobytes() for row in pixels)

    indexed = Image.fromarray(body[..., 0].astype(np.uint8))
    indexed.putpalette([9, 9, 9, 200, 90, 40])
    versions = {
        "indexed": saved(indexed, transparency=0),
        "16-bit": raw_png(16, 16, 16, 6, deep(clean)),
        "16-bit keyed": raw_png(16, 16, 16, 2, deep(on((1, 2, 3))), [(b"tRNS", bytes([1, 1, 2, 2, 3, 3]))]),
        "keyed": saved(Image.fromarray(on((1, 2, 3))), transparency=(1, 2, 3)),
        "magenta": encode_png(on((255, 0, 255))),
        "on white": encode_png(on(255)),
        "a BMP by another name": saved(Image.fromarray(on((255, 0, 255))), "BMP"),
    }
    for name, data in versions.items():
        assert (load("a.png", {"a.png": data}).pixels == clean).all(), name
    grey = raw_png(2, 1, 16, 0, b"\0\x80\x00\x00\x07", [(b"tRNS", b"\x00\x07")])
    assert decode_image(grey, "grey.png").tolist() == [[[128, 128, 128, 255], [0, 0, 0, 0]]]


def test_keying_spares_white_eyes_and_the_outline_of_a_crate(load):
    face = np.where(figure(1)[..., 3:] > 0, figure(1), 255).astype(np.uint8)
    face[7, 7] = 255
    assert load("a.png", {"a.png": face}).pixels[7, 7].tolist() == [255] * 4
    crate = np.pad(np.full((14, 14, 3), 150, np.uint8), ((1, 1), (1, 1), (0, 0)))
    assert load("a.png", {"a.png": crate}).sheet.bounds == (0, 0, 16, 16)


def test_art_comes_out_at_a_size_that_suits_the_game(load, tmp_path):
    large = figure(1).repeat(20, 0).repeat(20, 1)
    assert load("large.png", {"large.png": large}).sheet.box[3] == 50
    assert load("small.png", {"small.png": figure(1)}, height=40).sheet.scale == 4
    assert body_shape_of(load("small.png", {}).sheet, moving=False).size == (12, 20)
    assert body_shape_of(load("small.png", {}, tile_size=16).sheet).size == (6, 10)


PNG = encode_png(sheet_of([1, 2]))
BROKEN = [
    ("a.png", {}, "a.png"),
    ("a.png", {"a.png": b""}, "not an image"),
    ("a.png", {"a.png": PNG[:60]}, "damaged or cut short"),
    ("a.png", {"a.png": b"version https://git-lfs"}, "git lfs pull"),
    ("a.png", {"a.png": raw_png(9000, 9, 8, 6, b"")}, "too large: 9000x9"),
    ("a.png", {"a.png": raw_png(60000, 60000, 8, 6, b"")}, "too large"),
    ("a.png", {"a.png": encode_png(figure(1) * 0)}, "shows nothing"),
    ("a.ase", {"a.ase": b"\0\0\0\0\xe0\xa5" + bytes(99)}, "damaged or cut short"),
    ("art", {"art/notes.txt": ""}, "holds no images"),
    ("a.json", {"a.json": "[1]"}, "not an Aseprite sheet"),
    ("a.json", {"a.json": '{"frames": [{"frame": {"w": "x"}}]}'}, "frames.0.frame.w"),
    ("a.json", {"a.json": '{"frames": []}'}, "lists no frames"),
    ("a.json", {"a.json": '{"frames": [{"frame": {"w": 9, "h": 9}}]}'}, "image of a.json is missing"),
    ("a.json", {"a.json": '{"frames": [{"frame": {"w": 99, "h": 9}}]}', "a.png": PNG}, "lies outside a.png"),
    ("a.json", {"a.json": '{"frames": [{"frame": {"w": 99999, "h": 9999}}]}', "a.png": PNG}, "too large"),
    ("hero.json", aseprite(tags=[{"name": "run", "from": 1, "to": 4}]) | {"hero.png": PNG}, "but there are 4"),
    ("a.xml", {"a.xml": "<TextureAtlas>"}, "not XML"),
    ("a.xml", {"a.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}, "not XML"),
    ("a.xml", {"a.xml": '<a><SubTexture name="n" width="wide"/></a>'}, "no number for width"),
]


@pytest.mark.parametrize(("path", "files", "message"), BROKEN, ids=[case[2] for case in BROKEN])
def test_a_bad_file_is_reported_at_the_line_of_the_graph_that_names_it(tmp_path, path, files, message):
    graph = small_graph()
    graph["entities"]["Player"]["sprite"] = path
    write_game(tmp_path, graph, files)
    (found,) = validate(Files(tmp_path)).diagnostics
    assert message in f"{found.message} {found.hint}"
    assert '"sprite"' in (tmp_path / found.file).read_text(encoding="utf-8").splitlines()[found.line - 1]


@pytest.fixture
def run_import(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"hero.png": PNG}))
    return lambda line: CliRunner().invoke(main, ["sprites", "import", *line.split()], catch_exceptions=False)


def test_the_command_writes_a_file_that_loads_back_and_spares_its_source(run_import, tmp_path):
    result = run_import("hero.png --grid 16x16 --anim idle=0 --anim walk=0-1 --fps walk=7 --scale 3 --out .")
    assert '"sprite": "hero.sprite.json"' in result.output
    packed = load_sprite("Hero", "hero.sprite.json", Files(tmp_path))
    assert numbers(packed) == {"idle": [1], "walk": [1, 2], "run": [1, 2]}
    assert (packed.sheet.scale, packed.sheet.animations["run"].fps) == (3, 7)
    assert (tmp_path / "hero.png").read_bytes() == PNG
    assert "would be overwritten" in run_import("hero.sheet.png --name hero --out .").output


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--grid 0x4", "not a size"),
        ("--grid 64", "makes 0 cells"),
        ("--anim idle=0-2", "no frame 2"),
        ("--anim idle", "not of the form"),
        ("--anim idle=walk*", "no frame matches"),
        ("--rows idle,run", "2 rows are named"),
        ("--fps idel=3", "idle"),
        ("--scale nan", "not a number above 0"),
        ("--name ../up", "cannot be the name"),
        ("--key pink", "not a colour"),
    ],
)
def test_the_command_explains_a_bad_option_and_writes_nothing(run_import, tmp_path, options, message):
    result = run_import(f"hero.png {options}")
    assert result.exit_code
    assert message in result.output
    assert not (tmp_path / "assets").exists()
