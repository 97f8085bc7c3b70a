import base64
import gzip
import json
import struct
import tracemalloc
import zlib

import pytest
import zstandard

from tests.maps.editors import CSV, GIDS, ROWS, TILESET, imported, map_graph, placed, tmj, tmx
from tests.support.games import write_game
from tests.support.watching import PaperTab, Watching

COMPRESSORS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def packed(gids, compression):
    return base64.b64encode(COMPRESSORS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def base64_data(text, compression):
    return f'<data encoding="base64" compression="{compression}">\n   {text}\n  </data>'


def same_maps():
    flipped = [gid | (at % 16) << 28 for at, gid in enumerate(GIDS)]
    yield "csv", tmx()
    yield "json", tmj()
    yield "elements", tmx("<data>" + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS) + "</data>")
    yield "flips", tmj({"data": flipped})
    for name in COMPRESSORS:
        yield f"tmx {name}", tmx(base64_data(packed(flipped, name), name))
        yield f"json {name}", tmj({"encoding": "base64", "compression": name, "data": packed(GIDS, name)})
    yield "utf-16", tmx().replace("\n", "\r\n").encode("utf-16")
    yield "doctype", "\n" + tmx().replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><!-- a remark -->\n<map')
    yield "commented json", "\ufeff// a remark\n" + tmj()


@pytest.mark.parametrize("content", [pytest.param(content, id=name) for name, content in same_maps()])
def test_every_encoding_gives_the_same_level(tmp_path, content):
    level, found = imported(tmp_path, "a.json", content)
    assert (list(level.rows), found) == (ROWS, [])
    assert [(each.column, each.row) for each in level.placements] == [(0, 2)]


def test_external_tilesets_in_either_format_name_the_tiles(tmp_path):
    sets = '<tileset firstgid="2" source="..\\sets\\b.tsj"/><tileset firstgid="1" source="../sets/a.tsx"/>'
    coin = {"id": 0, "type": "Coin", "properties": [{"name": "score", "type": "int", "value": 4}]}
    files = {"sets/a.tsx": TILESET, "sets/b.tsj": json.dumps({"name": "b", "tiles": [coin]})}
    level, found = imported(tmp_path, "maps/a.tmx", tmx(tileset=sets), files)
    assert (level.rows[3], found) == (ROWS[3], [])
    assert placed(level) == [("Coin", 3, 1, {"score": 4}), ("Coin", 4, 1, {"score": 4})]


@pytest.mark.parametrize("key", ["2", "blocks:1", "oneway", "Ground:2", "ground:Blocks:1"])
def test_a_value_comes_before_its_layer(tmp_path, key):
    level, _ = imported(tmp_path, "a.tmx", tmx(), layers={"Ground": "oneway"}, values={key: "solid"})
    assert level.rows[1::2] == ("...##...", "======.=")


def test_an_infinite_map_is_cut_to_what_is_drawn_with_room_to_jump(tmp_path):
    chunks = [(-4, 3, [0, 0, 1, 1]), (0, 3, [1, 1, 0, 0]), (0, 1, [0, 2, 0, 0]), (64, 64, [0] * 4)]
    xml = "".join(f'<chunk x="{x}" y="{y}" width="4" height="1">{str(gids)[1:-1]}</chunk>' for x, y, gids in chunks)
    listed = [{"x": x, "y": y, "width": 4, "height": 1, "data": packed(gids, "zlib")} for x, y, gids in chunks]
    empty = '<layer name="Empty" width="8" height="4"><data encoding="csv"/></layer>'
    for content in (
        tmx(f'<data encoding="csv">{xml}</data>', more=empty, attributes='infinite="1"'),
        tmj({"encoding": "base64", "compression": "zlib", "chunks": listed}, infinite=True),
    ):
        level, found = imported(tmp_path, "a.tmx", content)
        assert (level.rows, found) == (("....",) * 5 + ("...=", "....", "####"), [])
        assert (level.placements[0].column, level.placements[0].row) == (2, 6)


def test_groups_pass_on_their_offset_and_their_mapping(tmp_path):
    group = """<group name="Loot" offsetx="16"><group name="Deep" offsetx="16" offsety="-16">
        <objectgroup name="A" visible="0"><object x="8" y="40"/></objectgroup>
        <objectgroup name="B"><object x="24" y="40"/></objectgroup></group></group>"""
    level, found = imported(tmp_path, "a.tmx", tmx(more=group), layers={"Loot": "Coin", "Loot/Deep/B": "ignore"})
    assert (placed(level), found) == ([("Coin", 2, 1)], [])


def test_objects_land_in_the_cell_where_they_are_drawn(tmp_path):
    objects = """<object type="Exit" x="17" y="19" width="14" height="32"/>
        <object type="Sign" x="40" y="48"><point/></object>
        <object name="Coin" gid="1" x="48" y="48" width="16" height="16"/>
        <object name="Coin" x="64" y="32" width="16" height="16"><ellipse/></object>
        <object type="Lift" x="96" y="48"><polyline points="0,0 0,-32 8,-32"/></object>
        <object type="rope" x="112" y="0" width="16" height="48"/>"""
    level, found = imported(
        tmp_path, "a.tmx", tmx(objects=objects), objects={"rope": {"entity": "Ladder", "fill": True}}
    )
    assert found == []
    assert sorted(placed(level)) == [
        ("Coin", 3, 2),
        ("Coin", 4, 2),
        ("Exit", 1, 2),
        *(("Ladder", 7, row) for row in range(3)),
        ("Lift", 6, 3, {"path": [[0, -2], [0.5, -2]]}),
        ("Sign", 2, 2),
    ]


def test_shapes_fill_terrain(tmp_path):
    objects = """<object type="solid" x="80" y="48"><polygon points="0,0 48,0 48,-50"/></object>
        <object type="oneway" x="16" y="16" width="32" height="3"/>
        <object type="empty" x="48" y="48" width="16" height="32" rotation="90"/>"""
    level, _ = imported(tmp_path, "a.tmx", tmx(objects=objects))
    assert level.rows == (".......#", ".====.##", ".....###", "#..###.#")


def test_properties_become_parameters_of_that_placement(tmp_path):
    xml = """<object id="2" type="Sign" x="24" y="48"><properties>
          <property name="Text">Two "lines"\n&amp; more</property><property name="once" type="bool" value="true"/>
          <property name="choices" value="Yes&#10;No"/><property name="who" type="int" value="7"/>
        </properties></object>
        <object id="3" type="Lift" x="104" y="56"><properties><property name="path" type="object" value="2"/>
          <property name="MovingPlatform" type="class"><properties><property name="speed" type="float" value="9.5"/>
        </properties></property></properties></object>"""

    def thing(number, kind, x, y, *properties):
        listed = [dict(zip(("name", "type", "value"), each, strict=True)) for each in properties]
        return {"id": number, "type": kind, "x": x, "y": y, "properties": listed}

    words = ("Text", "string", 'Two "lines"\n& more'), ("choices", "string", '["Yes", "No"]')
    sign = thing(2, "Sign", 24, 47, *words, ("once", "bool", True), ("who", "int", 7))
    lift = thing(3, "Lift", 104, 56, ("path", "object", 2), ("MovingPlatform", "class", {"speed": 9.5}))
    for content in (tmx(objects=xml.replace('y="48"', 'y="47"')), tmj(objects=[sign, lift])):
        level, found = imported(tmp_path, "a.tmx", content, properties={"Sign.who": "speaker"})
        assert found == []
        assert placed(level) == [
            ("Sign", 1, 2, {"choices": ["Yes", "No"], "once": True, "speaker": "7", "text": 'Two "lines"\n& more'}),
            ("Lift", 6, 3, {"path": [[-5, -1]], "speed": 9.5}),
        ]


def test_a_colour_loses_tileds_order_of_channels(tmp_path):
    graph = map_graph("a.tmx")
    graph["entities"]["Sign"]["components"]["Lamp"] = {}
    lamp = "extends Component\n## Shines.\n\n@export var a: Color = Color.WHITE\n@export var b: Color = Color.WHITE\n"
    colors = '<property name="a" type="color" value="#80112233"/><property name="b" type="color" value="#FF445566"/>'
    content = tmx(objects=f'<object type="Sign" x="24" y="48"><properties>{colors}</properties></object>')
    level, _ = imported(tmp_path, "a.tmx", content, {"graph.json": json.dumps(graph), "components/lamp.gd": lamp})
    assert placed(level) == [("Sign", 1, 2, {"a": "#11223380", "b": "#445566"})]


def test_an_object_takes_from_its_template_what_it_does_not_say(tmp_path):
    template = """<template><tileset firstgid="1" source="set.tsx"/><object gid="1" width="16" height="16"><properties>
        <property name="score" type="int" value="5"/><property name="heal" type="int" value="1"/>
        </properties></object></template>"""
    own = '<properties><property name="score" type="int" value="9"/></properties>'
    objects = f'<object template="t/c.tx" x="16" y="48"/><object template="t/c.tx" x="32" y="48">{own}</object>'
    files = {"t/c.tx": template, "t/set.tsx": '<tileset name="s"><tile id="0" type="Coin"/></tileset>'}
    level, found = imported(tmp_path, "a.tmx", tmx(objects=objects), files)
    assert found == []
    assert placed(level) == [("Coin", 1, 2, {"heal": 1, "score": 5}), ("Coin", 2, 2, {"heal": 1, "score": 9})]


LEFT_OUT = """<object type="Bat"/><object type="Bat"/>
<object type="Coin" x="24" y="40" rotation="45"><properties><property name="scor" value="1"/></properties></object>
<object type="Coin" x="24" y="40"/>
<object type="Coin" x="999" y="40"/>
<object type="Ladder" x="32" y="0" width="16" height="48"/>
<object name="Sign" gid="2147483649" x="48" y="48" width="16" height="16"/>"""
MORE = f"""
<imagelayer name="Sky"><image source="sky.png"/></imagelayer>
<layer name="Vines" width="8" height="4"><data encoding="csv">{CSV.replace("1", "9").replace("2", "0")}</data></layer>
<properties><property name="music" value="calm"/></properties>"""


def test_all_that_is_not_imported_is_named_at_its_line_until_the_graph_ignores_it(tmp_path):
    content = tmx(objects=LEFT_OUT, more=MORE, tileset=TILESET + '<tileset firstgid="9" source="gone.tsx"/>')
    _, found = imported(tmp_path, "a.tmx", content)
    assert {(each.code, each.file) for each in found} == {("W_NOT_IMPORTED", "a.tmx")}
    assert [(each.line, each.message.replace(" is not imported", "")) for each in found] == [
        (3, "the tileset 'gone.tsx' is missing, so its tiles have no classes or properties"),
        (11, "the object 'Bat' (2 times)"),
        (12, "the rotation of Coin"),
        (12, "the property 'scor' of Coin"),
        (13, "a second Coin in one cell"),
        (14, "Coin outside the map"),
        (15, "the size of Ladder"),
        (16, "the flip_x of Sign"),
        (17, "the picture layer 'Sky'"),
        (18, "the layer 'Vines' (7 cells, with gone:0)"),
        (24, "the property 'music' of the map"),
    ]
    assert "Collectible.score" in found[3].hint
    ignored = {
        "layers": dict.fromkeys(("Sky", "Vines"), "ignore"),
        "objects": {"Bat": "ignore"},
        "properties": dict.fromkeys(("rotation", "scor", "size", "flip_x", "music"), "ignore"),
    }
    assert [each.line for each in imported(tmp_path, "a.tmx", content, **ignored)[1]] == [3, 13, 14]


def with_property(value):
    return tmx(objects=f'<object type="Coin"><properties>\n<property name="score" {value}/></properties></object>')


@pytest.mark.parametrize(
    ("content", "code", "line", "words"),
    [
        (tmx()[:-30], "E_MAP", 10, "not well-formed"),
        (tmx(attributes='orientation="isometric"'), "E_MAP", 2, "isometric"),
        (tmx().replace("1.10", "2.0"), "E_VERSION", 2, "format 2"),
        (tmx().replace('tilewidth="16"', 'tilewidth="0"'), "E_MAP", 2, "'tilewidth' must be a whole number from 1"),
        (tmx('<data encoding="csv">1,1</data>'), "E_MAP", 4, "holds only 2"),
        (tmx().replace("2,2", "2,x"), "E_MAP", 4, "a cell cannot be the text 'x'"),
        (tmx(base64_data(packed(GIDS, "zlib")[:-8], "zlib")), "E_MAP", 4, "damaged"),
        (tmx(base64_data("AAAA", "lzma")), "E_MAP", 4, "'base64 lzma'"),
        (tmx(objects='<object template="gone.tx"/>'), "E_MAP", 11, "template 'gone.tx' is missing"),
        (tmx(objects='<object type="Player" x="24" y="48"/>'), "E_PLAYER", 11, "placed 2 times"),
        (with_property('type="int" value="-1"'), "E_PARAM_RANGE", 12, "out of range"),
        (with_property('value="many"'), "E_PARAM_TYPE", 12, "the text 'many'"),
        (tmx().replace("<map", '<!DOCTYPE map [<!ENTITY a "aa">]><map'), "E_MAP", 2, "entity"),
        (tmx(more="<group>" * 99 + "</group>" * 99), "E_LIMIT", 11, "nests"),
        (tmx().replace('"Ground" width="8"', '"Ground" width="99999999"'), "E_LIMIT", 4, "cells together"),
        (tmx(objects='<object type="solid" width="1e9" height="1e9"/>'), "E_LIMIT", 11, "cells together"),
        (tmx(objects='<object type="Coin" x="1e9"/>', attributes='infinite="1"'), "E_LIMIT", 2, "too large"),
        (TILESET, "E_MAP", 1, "holds 'tileset', not a map"),
        (tmj({"data": [*GIDS[:-1], -1]}), "E_MAP", 61, "a cell cannot be -1"),
        (tmj(layers=7), "E_MAP", 23, "'layers' must be a list"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 50 else "",
)
def test_a_fault_is_one_error_at_its_line_in_the_map(tmp_path, content, code, line, words):
    (found,) = [each for each in imported(tmp_path, "a.tmx", content)[1] if each.severity == "error"]
    assert (found.code, found.file, found.line) == (code, "a.tmx", line)
    assert words in found.message


def test_faults_in_the_mapping_are_shown_in_the_graph(tmp_path):
    mapping = {"layers": {"Grund": "solid"}, "objects": {"x": "Coyn"}, "properties": {"score": "Collectible.scor"}}
    _, found = imported(tmp_path, "a.tmx", with_property('value="1"'), **mapping)
    assert [(each.file, each.path, each.hint) for each in found] == [
        ("graph.json", "level.map.layers.Grund", "did you mean 'Ground'?"),
        ("graph.json", "level.map.objects.x", "did you mean 'Coin'?"),
        ("graph.json", "level.map.properties.score", "did you mean 'Collectible.score'?"),
    ]


def test_the_audit_points_at_the_tile(tmp_path):
    content = tmx().replace("0,0,0,0,0,0,0,0,\n1,1,1,1,1,1,0,1", "0,0,0,0,1,1,1,0,\n1,1,1,1,1,3,1,1")
    _, (found,) = imported(tmp_path, "a.tmx", content, values={"3": "Coin"})
    assert (found.code, found.file, found.line, found.column) == ("W_UNREACHABLE", "a.tmx", 8, 11)


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_over_compressed_data_is_refused_without_being_unpacked(tmp_path, compression):
    content = tmx(base64_data(base64.b64encode(COMPRESSORS[compression](bytes(2**25))).decode(), compression))
    imported(tmp_path, "a.tmx", tmx())
    tracemalloc.start()
    try:
        _, (found,) = imported(tmp_path, "a.tmx", content)
        assert tracemalloc.get_traced_memory()[1] < 2**22
    finally:
        tracemalloc.stop()
    assert "holds more" in found.message


def test_saving_the_map_or_its_tileset_updates_the_running_game(tmp_path):
    external = '<tileset firstgid="1" source="set.tsx"/>'
    write_game(tmp_path, map_graph("maps/a.tmx"), {"maps/a.tmx": tmx(tileset=external), "maps/set.tsx": TILESET})
    sign = '<object type="Sign" x="24" y="48"><properties><property name="text" value="Saved"/></properties></object>'
    with Watching(tmp_path) as watching, PaperTab.open(watching.url) as tab:
        tab.until_file_has("levels/main.tscn", "Player")
        (tmp_path / "maps/a.tmx").write_text(tmx(objects=sign, tileset=external), encoding="utf-8")
        tab.until_file_has("levels/main.tscn", "Saved")
        (tmp_path / "maps/set.tsx").write_text(TILESET.replace("oneway", "Ladder"), encoding="utf-8")
        tab.until_file_has("levels/main.tscn", "Ladder")
        assert len(tab.patches) == 2
