"""Slips that lie between features, and that would otherwise pass in silence or get a hint that misleads."""

import pytest

from tests.support.graphs import changed, check, pointed_at
from tests.support.stocked import stocked


def doing(*actions, on="Game.ready"):
    return stocked({"on": on, "do": list(actions)})


def shop(**row):
    graph = doing("open_menu('shop')") | {"menus": {"shop": {"options": [{"table": "stock"}]}}}
    return changed("tables/stock", {"columns": {"icon": "text"}, "rows": [row]}, graph)


def said(folder, graph, files=None):
    return [f"{each.code} {each.message}; {each.hint}" for each in check(folder, graph, files).diagnostics]


def in_script(line):
    return {"components/idle.gd": f"extends Component\nfunc _tick(_delta: float) -> void:\n\t{line}\n"}


@pytest.mark.parametrize(
    ("graph", "code", "words"),
    [
        (doing("add_var(vars.gold, 1)"), "W_NO_EFFECT", "write add_var('gold', ...)"),
        (doing("set_var('vars.gold', 1)"), "W_NO_EFFECT", "write set_var('gold', ...)"),
        (doing("add_var('king.vars.gold', 1)"), "W_NO_EFFECT", "write add_var(king.vars.gold, ...)"),
        (doing("add_item(items.coin, 1)"), "E_RULE_DO", "write 'coin'"),
        (doing("add_item('Coin', -1)"), "W_UNSET_VAR", "did you mean 'coin'?"),
        (doing("add_score(vars.mood)"), "W_UNSET_VAR", "Rat.vars.mood"),
        (doing("teleport_to(Hero, self.vars.mood)", on="king.died"), "W_NO_EFFECT", "Rat at [4, 1] in main is 'calm'"),
        (doing("goto_level(tables.foes[0].name)"), "W_NO_EFFECT", "a name in foes is 'rat', and there is no level"),
        (doing("win()", on="jump.pressed"), "E_RULE_EVENT", "write Input.jump.pressed"),
        (doing("destroy(self)", on="Input.jump.pressed"), "E_RULE_DO", "write event.by"),
        (shop(name="key", icon="kee"), "W_NO_EFFECT", "did you mean 'key'?"),
        (doing("win()", on="Gem.clicked"), "E_RULE_EVENT", "write Pointer.clicked"),
        (doing("add_score(level == 'mian')"), "W_NO_EFFECT", "did you mean 'main'?"),
        (changed("hud", [{"label": "Hi", "if": "'mian' != level"}]), "W_NO_EFFECT", "did you mean 'main'?"),
        (doing("add_score(event.by == 'Hero')", on="Gem.collected"), "W_NO_EFFECT", "is_a(..., 'Hero')"),
        (doing("add_score(event.entity == 'Gem')", on="Pointer.clicked"), "W_NO_EFFECT", "is_a(..., 'Gem')"),
        (changed("menus/shop/options/0/do", "message(icon)", shop(name="a", icon="key")), "E_RULE_DO", "row.icon"),
        (shop(icon="key"), "E_SCHEMA", "stock has nothing to call its options by"),
        (changed("language", "de"), "E_SCHEMA", 'put it under "settings"'),
        (changed("settings/hud", ["score"]), "E_SCHEMA", "at the top of the graph"),
        (changed("entities/Stairs/components/TriggerZone/group", "hero"), "W_NO_EFFECT", "did you mean 'Hero'?"),
    ],
)
def test_a_slip_is_told_once_with_its_fix(tmp_path, graph, code, words):
    (found,) = said(tmp_path, graph)
    assert found.startswith(code) and words in found


@pytest.mark.parametrize(
    "graph",
    [
        doing("set_var('which', 'gold')", "add_var(vars.which, 1)"),
        stocked({"on": "king.died", "if": "self.vars.mood != 'calm'", "do": "destroy(self.vars.mood)"}),
        shop(name="key", icon="Gem"),
        doing("add_score(event.name == 'Gem')", on="GameState.var_changed"),
    ],
)
def test_what_is_meant_gets_no_warning(tmp_path, graph):
    assert said(tmp_path, graph) == []


def test_a_cell_that_is_no_icon_is_pointed_at(tmp_path):
    (found,) = check(tmp_path, shop(name="key", icon="kee")).diagnostics
    assert pointed_at(tmp_path, found).startswith('"kee"')


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ('pass  # GameState.set_var("fuel", 1)', ["fuel", "oil", "placed"]),
        ('GameState.set_var("fuel", 1)', ["oil", "placed"]),
        ('GameState.set_var("fule", 1)', ["fuel", "oil", "placed"]),
        ('GameState.set_var("fu" + "el", 1)', ["oil", "placed"]),
        ("GameState.vars.fuel = 1", ["oil", "placed"]),
        ('GameState.add_items("oil", 1)', ["fuel", "placed"]),
        ("GameState.add_items(host.kind, 1)", ["fuel", "placed"]),
        ('World.spawn("Ghost", host.position)', ["fuel", "oil"]),
        ("World.spawn(host.kind, host.position)", ["fuel", "oil"]),
        ('load("res://more.gd").new()', []),
    ],
)
def test_a_script_silences_only_the_warnings_that_it_may_answer(tmp_path, line, left):
    graph = doing("add_score(vars.fuel + items.oil)", on="Ghost.died")
    graph["entities"]["Ghost"] = {"components": {"Health": {}}}
    found = " ".join(each for each in said(tmp_path, graph, in_script(line)) if each.startswith("W_"))
    assert [name for name in ("fuel", "oil", "placed") if name in found] == left


def test_an_action_that_a_script_misspells_is_told_at_both_ends(tmp_path):
    graph = changed("actions/plant", ["F"])
    found = check(tmp_path, graph, in_script('print(Game.frame.just_pressed("plnt"))')).diagnostics
    assert sorted(pointed_at(tmp_path, each)[:6] for each in found) == ['"plant', 'plnt")']
    assert said(tmp_path, graph, in_script("print(Game.frame.just_pressed(host.kind))")) == []


def test_a_file_that_has_moved_into_a_folder_is_found(tmp_path):
    (found,) = said(tmp_path, changed("include", ["cast.json"]), {"data/cast.json": {}})
    assert found.endswith("did you mean 'data/cast.json'?")
