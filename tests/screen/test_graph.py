"""What a graph can declare of the screen, and what it is told when it gets that wrong."""

import json
import re
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest

from gamekiln.assets.art.ui import font
from gamekiln.assets.art.ui.drawings import icon_names
from gamekiln.graph.words import core_words, languages
from gamekiln.kits.action.playtest.tester import BotPlaytester
from gamekiln.kits.registry import kits
from gamekiln.system.bundled import ADDON, PACKAGE
from gamekiln.validation.validate import schema_bytes
from gamekiln.web.export import render_page
from tests.screen.games import fair
from tests.support.graphs import cellar, changed, check, pointed_at

TOP = Path(__file__).parents[2]


def shop(**changes):
    """The hatch opens only for a gem, paid in the shop."""
    menu = {"currency": "score", "options": [{"text": "Open", "price": 2, "do": "Hatch.open()"}]} | changes
    rules = [{"on": "Gem.collected", "do": "open_menu('shop')"}, {"on": "Stairs.triggered", "do": "win()"}]
    stock = {"columns": {"price": "int"}, "rows": [{"name": "a", "price": 1}, {"name": "b", "price": 2}]}
    return cellar(menus={"shop": menu}, rules=rules, tables={"stock": stock})


def hud(*items):
    return cellar(hud=list(items))


def camera(value):
    return changed("level/camera", value)


def option(**keys):
    return shop(options=[{"text": "Open", "do": "Hatch.open()"}, keys])


@pytest.mark.parametrize(
    ("graph", "code", "at", "said"),
    [
        (hud("scor"), "E_SCHEMA", '"scor"', "did you mean 'score'"),
        (hud({"valu": "score"}), "E_SCHEMA", '"valu"', "did you mean 'value'"),
        (hud({"value": "1 + randf()"}), "E_EXPRESSION", "randf", "randf"),
        (hud({"value": "score", "if": "pick(0, 1)"}), "E_EXPRESSION", "pick", "pick"),
        (hud({"value": "gold"}), "E_EXPRESSION", "gold", "vars.gold"),
        (hud({"value": "vars.gold"}), "W_UNSET_VAR", '"vars.gold"', "always 0"),
        (hud({"item": "kye"}), "W_UNSET_VAR", '"kye"', "nothing gives"),
        (hud({"timer": "fuse"}), "W_NO_EFFECT", '"hud"', "no rule starts"),
        (hud({"bar": "score"}), "E_SCHEMA", '{"bar"', "'max' is missing"),
        (hud({"bar": "score", "hearts": 2, "max": 1}), "E_SCHEMA", '"hearts"', "both"),
        (hud({"value": "score", "width": 30}), "E_SCHEMA", '"width"', "it is for bar"),
        (hud({"value": "score", "icon": "Gemm"}), "E_REFERENCE", '"Gemm"', "did you mean 'Gem'"),
        (hud({"value": "score", "at": "top_rihgt"}), "E_SCHEMA", '"top_rihgt"', "did you mean 'top_right'"),
        (hud({"value": "score", "beside": "yes"}), "E_SCHEMA", '"yes"', "true or false"),
        (hud({"value": "score", "label": 3}), "E_SCHEMA", "3", "use text"),
        (hud({"value": "score", "size": "big"}), "E_SCHEMA", '"big"', "from 1 up to 2"),
        (shop() | {"menus": []}, "E_SCHEMA", '"menus"', "use an object"),
        (changed("rules/2", {"on": "Menu.shop.closed", "do": "win()"}), "E_RULE_EVENT", "shop", 'under "menus"'),
        (hud({"at": "top"}), "E_SCHEMA", '{"at"', "nothing to show"),
        (camera("room"), "E_SCHEMA", '"room"', "did you mean 'rooms'"),
        (camera({"mode": "fixed", "speed": 3}), "E_SCHEMA", '"speed"', 'make the mode "scroll"'),
        (camera({"mode": "fixed", "at": [40, 1]}), "E_SCHEMA", '"at"', "outside the map"),
        (camera({"mode": "scroll", "direction": "up", "edge": "push"}), "E_SCHEMA", '"push"', 'use "kill"'),
        (camera("scroll"), "W_CAMERA", '"scroll"', "nowhere to scroll"),
        (changed("settings/zoom", 4, camera("fixed")), "W_CAMERA", '"fixed"', "lower settings.zoom"),
        (
            changed("settings/zoom", 4, camera({"mode": "scroll", "speed": 900, "edge": "kill"})),
            "W_CAMERA",
            '"camera"',
            "Hero runs at",
        ),
        (changed("settings/language", "German"), "E_SCHEMA", '"German"', "did you mean 'de'"),
        (changed("settings/language", "sv"), "W_WORDS", '"sv"', "stay in English: play,"),
        (cellar(words={"contine": "Go on"}), "E_SCHEMA", '"contine"', "did you mean 'continue'"),
        (cellar(words={"level": "Stage {numbr}"}), "E_SCHEMA", "{numbr}", "did you mean '{number}'"),
        (cellar(words={"play": "Go {now}"}), "E_SCHEMA", "{now}", "it has none"),
        (cellar(words={"level": "Stage"}), "W_WORDS", '"Stage"', "leaves out {number}"),
        (cellar(words={"play": 1}), "E_SCHEMA", "1", "use text"),
        (changed("rules/0/do", "open_menu('shp')", shop()), "E_RULE_DO", "'shp'", "did you mean 'shop'"),
        (changed("rules/0/do", "Hatch.open()", shop()), "W_NO_EFFECT", '"shop"', "no rule opens"),
        (shop(currency="time"), "E_EXPRESSION", '"time"', "cannot be paid"),
        (shop(currency=None), "E_SCHEMA", '"price"', '"currency"'),
        (shop(stay=True, leave=False), "E_SCHEMA", "false", "never close"),
        (shop(options=[]), "E_SCHEMA", '"options"', "not empty"),
        (option(price=1), "E_SCHEMA", '{"price"', "'text' is missing"),
        (option(text="x", price="randi(1, 3)"), "E_EXPRESSION", "randi", "randi"),
        (option(text="x", do="Hatch.opn()"), "E_RULE_DO", "opn", "did you mean 'open'"),
        (option(table="stok"), "E_REFERENCE", '"stok"', "did you mean 'stock'"),
        (option(table="stock", do="add_score(row.prise)"), "E_RULE_DO", "prise", "did you mean 'price'"),
        (option(text="x", do="add_score(row.price)"), "E_RULE_DO", "row.price", "row"),
    ],
)
def test_a_mistake_is_told_once_at_its_place(graph, code, at, said, tmp_path):
    (found,) = check(tmp_path, graph).diagnostics
    assert (found.code, pointed_at(tmp_path, found)[: len(at)]) == (code, at)
    assert said in f"{found.message} {found.hint}"


@pytest.mark.parametrize(
    ("declared", "clock", "is_timed", "shown"),
    [
        (None, None, False, "health lives items score boss"),
        (None, None, True, "health lives items score clock boss"),
        (None, False, True, "health lives items score boss"),
        (None, True, False, "health lives items score boss clock"),
        ([], None, True, ""),
        (["Clock", {"value": 1}], None, False, "clock value"),
        (["run_timer", "default"], None, False, "run_timer health lives items score boss"),
    ],
)
def test_what_the_hud_holds(declared, clock, is_timed, shown, tmp_path):
    graph = cellar(hud=declared, settings={"clock": clock})
    graph["rules"][1]["if"] = "time < 60" if is_timed else None
    assert [item.kind for item in check(tmp_path, graph).game.hud] == shown.split()


def test_a_genre_gives_defaults_and_its_labels_are_words(tmp_path, monkeypatch):
    genres = kits()["action"].genres
    preset = {"hud": ({"value": "vars.tries", "label": "checkpoint"},), "camera": "rooms", "level_select": "all"}
    monkeypatch.setitem(genres, "platformer", replace(genres["platformer"], **preset))
    graph = cellar(settings={"language": "DE_at"}, hud=["default", {"label": "checkpoint"}])
    game, found = check(tmp_path, graph)
    assert [item.label for item in game.hud] == ["Kontrollpunkt", "checkpoint"]
    assert (game.levels[0].camera.mode, game.settings.level_select, found) == ("rooms", "all", [])
    assert game.settings.language == "de-AT"


def test_entities_may_be_named_as_the_new_words_beside_a_menu(tmp_path):
    graph = shop(
        options=[{"table": "stock", "icon": "Row", "do": ["Hatch.open()", "destroy(Row)", "Menu.heal(row.price)"]}]
    )
    graph["entities"] |= {name: {"components": {"Health": {}, "Hurtbox": {}}} for name in ("Menu", "Row", "Tables")}
    game, found = check(tmp_path, graph)
    assert (game.rules[1].do[-1], found) == ("Menu.heal(tables.stock[1].price)", [])


@pytest.mark.parametrize(
    ("graph", "said"),
    [
        (shop(), None),
        (shop(options=[{"text": "Open", "price": 3, "do": "Hatch.open()"}]), "needs more score"),
        (changed("level/map/4", ".@....H*S.", shop()), "which it is needed to open"),
    ],
)
def test_the_audit_follows_a_purchase(graph, said, tmp_path):
    errors = [each.message for each in check(tmp_path, graph).diagnostics if each.severity == "error"]
    assert [said in each for each in errors] == [True] * bool(said)


@pytest.mark.parametrize(("edge", "severity"), [("kill", "error"), ("push", "warning"), ("carry", "warning")])
def test_the_audit_is_not_sure_of_a_gap_that_an_edge_may_push_the_player_over(edge, severity, tmp_path):
    rows = ["." * 40] * 3 + [".@" + "." * 36 + "S.", "#" * 10 + "." * 20 + "#" * 10]
    graph = changed("level/map", rows, camera({"mode": "scroll", "edge": edge}))
    graph["rules"].pop(0)
    assert [each.severity for each in check(tmp_path, graph).diagnostics] == [severity]


@pytest.mark.parametrize(
    ("path", "value", "reruns"),
    [
        ("hud", [{"value": "score * 2"}], False),
        ("words", {"play": "Go"}, False),
        ("settings/language", "fr", False),
        ("settings/level_select", "all", False),
        ("level/camera", "rooms", False),
        ("menus/shop/title", "Stall", False),
        ("menus/shop/options/0/text", "Unlock", False),
        ("level/camera", "scroll", True),
        ("menus/shop/options/0/price", 1, True),
        ("menus/shop/options/1", {"text": "Nothing"}, True),
        ("menus/shop/pick", 1, True),
        ("menus/shop/stay", True, True),
    ],
)
def test_only_what_affects_play_is_in_the_playtests_key(path, value, reruns, tmp_path):
    assert (key_of(shop(), tmp_path) != key_of(changed(path, value, shop()), tmp_path)) == reruns


def test_the_viewport_is_in_the_key_of_a_level_that_scrolls(tmp_path):
    for mode, reruns in (("scroll", True), ("fixed", False)):
        before, after = (changed("settings/zoom", zoom, camera(mode)) for zoom in (1, 2))
        assert (key_of(before, tmp_path) != key_of(after, tmp_path)) == reruns


def key_of(graph, folder):
    game = check(folder, graph).game
    return BotPlaytester(game, None).play_slice(game.levels[0])


@pytest.mark.parametrize("language", languages())
def test_a_language_has_every_word_with_its_placeholders(language):
    own = json.loads((PACKAGE / f"graph/languages/{language}.json").read_bytes())
    english = core_words("en")
    for words in (kit.format().words for kit in kits().values()):
        own, english = own | words.get(language, {}), english | words.get("en", {})

    def placeholders(words):
        return {key: sorted(re.findall(r"\{\w+\}", text)) for key, text in words.items()}

    assert placeholders(own) == placeholders(english)
    drawn = set("".join(font.glyphs())) | set(" \u00a0")
    lacking = {letter for key, text in own.items() for letter in text if not key.startswith("page_")} - drawn
    assert bool(lacking) == (language == "ja")


def endings_of_keys():
    """For each `KilnUi.word("start" + value)`, all that the value can be, read from the scripts that set it."""
    folder = ADDON / "kits/board/cards"

    def found(pattern, files="**/*.gd"):
        text = "".join(path.read_text(encoding="utf-8") for path in folder.glob(files))
        values = {value for each in re.findall(pattern, text) for value in re.findall(r'"(\w+)"', each)}
        assert values, pattern
        return values

    services = found(r'"kind": ("\w+"), "name": ""', "rooms.gd")
    rooms = found(r"const (?:KINDS|ODDS)\b.*", "**/map.gd") | found(r'return ("\w+")', "map.gd")
    flags = found(r"for flag: String in (.*)", "view/tips.gd")
    piles = found(r"var _counts\b.*", "view/hand.gd")
    explained = found(r'of_word\(("\w+")[,)]') | piles | {f"room_{kind}" for kind in rooms}
    return {
        ("offer_", "offer.kind"): services,
        ("about_", "offer.kind"): services,
        ("room_", "kind"): rooms,
        ("pick_", "run.picking"): found(r'"picking": ("\w+")'),
        ("text_is_", "flag"): flags,
        ("about_", "flag"): flags,
        ("about_", "word"): explained,
    }


def test_every_word_that_a_script_asks_for_exists():
    known = set(core_words("en")).union(*(kit.format().words.get("en", ()) for kit in kits().values()))
    scripts = "".join(path.read_text(encoding="utf-8") for path in ADDON.rglob("*.gd"))
    asked = re.findall(r'KilnUi\.word\(\s*"(\w+)"(?: if [^()]*? else "(\w+)")?', scripts)
    endings = endings_of_keys()
    built = set(re.findall(r'KilnUi\.word\(\s*"(\w+)" *\+ *([\w.]+)', scripts))
    assert built == set(endings)
    asked = [pair for pair in asked if pair[0] not in {start for start, _ in built}]
    asked += [(start + end, "") for (start, _), ends in endings.items() for end in ends]
    asked += [
        (f"page_{key}", "") for key in re.findall(r'word\("(\w+)"', (PACKAGE / "web/page/page.js").read_text("utf-8"))
    ]
    assert len(asked) > 50
    assert {key for pair in asked for key in pair} - known == {""}


def test_the_page_speaks_the_language_and_text_stays_text(tmp_path):
    words = {"page_needs_javascript": "<b>$title</b>", "page_ended": "</script>"}
    game = check(tmp_path, cellar(settings={"language": "pt-br"}, words=words)).game
    page = render_page("T", {}, "", game=game).decode()
    assert '<html lang="pt-BR">' in page
    assert "<noscript>&lt;b&gt;$title&lt;/b&gt;</noscript>" in page
    given = json.loads(re.search(r'id="config">(.*?)</script>', page)[1])["words"]
    assert (given["ended"], given["starting"]) == ("</script>", "Iniciando")


def test_the_schema_takes_all_of_it_and_refuses_a_wrong_word():
    accepts = jsonschema.Draft202012Validator(json.loads(schema_bytes())).is_valid
    assert accepts(fair())
    assert not accepts(fair() | {"words": {"contine": "x"}})


def test_the_manual_lists_the_stock_icons():
    page = (TOP / "docs/screen.md").read_text(encoding="utf-8")
    assert [name for name in icon_names() if f"`{name}`" not in page] == []
