"""Warnings about what a game lacks."""

from tests.support.graphs import cellar, changed, check, pointed_at


def only(folder, graph, others=None):
    [found] = check(folder, graph, others).diagnostics
    return found.code, pointed_at(folder, found).split(":")[0], found.hint


def test_a_game_with_no_way_to_win(tmp_path):
    endless = changed("rules/1/do", "message('Done')")
    assert only(tmp_path, endless)[:2] == ("W_UNWINNABLE", '"rules"')
    assert only(tmp_path, cellar(rules=None, level={"map": ["@", "#"], "legend": {"@": "Hero", "#": "solid"}}))[:2] == (
        "W_UNWINNABLE",
        '"level"',
    )
    assert check(tmp_path, changed("rules/1/do", "next_level()")).diagnostics == []
    endless = changed("entities/Stairs/components/Portal", {}, endless)
    script = "extends Component\n## It does not win.\n\n\nfunc _touch(_other: Entity) -> void:\n\t{}\n"
    assert only(tmp_path, endless, {"components/portal.gd": script.format("pass")})[0] == "W_UNWINNABLE"
    for line in ("Game.win()", 'Game.call("next_level")', 'load("res://assets/end.gd").new()'):
        assert check(tmp_path, endless, {"components/portal.gd": script.format(line)}).diagnostics == []


def test_a_last_level_with_no_way_to_win_is_told_once(tmp_path):
    first = cellar()["level"] | {"rules": [{"on": "Stairs.triggered", "do": "next_level()"}]}
    graph = cellar(level=None, levels=[first, cellar()["level"]], rules=cellar()["rules"][:1])
    assert only(tmp_path, graph)[0] == "E_UNWINNABLE"
    script = {"components/glow.gd": "extends Component\n"}
    assert only(tmp_path, changed("entities/Gem/components/Glow", {}, graph), script)[0] == "W_UNWINNABLE"


def test_a_shared_way_on_wins_only_if_the_last_level_can_have_it(tmp_path):
    last = cellar()["level"] | {"legend": cellar()["level"]["legend"].copy()}
    last["legend"] |= {mark: "Gem" for mark, name in last["legend"].items() if name == "Stairs"}
    graph = changed("rules/1/do", "next_level()", cellar(level=None, levels=[cellar()["level"], last]))
    graph = changed("entities/Gem/components/Glow", {}, graph)
    assert only(tmp_path, graph, {"components/glow.gd": "extends Component\n"})[0] == "W_UNWINNABLE"
    spawning = changed("rules/2", {"on": "Gem.collected", "do": "spawn('Stairs')"}, graph)
    assert check(tmp_path, spawning).diagnostics == []
    for line in ('const MAKES = "Stairs"', '@export var makes := "Stairs"'):
        assert check(tmp_path, graph, {"components/glow.gd": f"extends Component\n{line}\n"}).diagnostics == []


def test_health_without_a_hurtbox(tmp_path):
    expected = ("W_NO_EFFECT", '"Health"', 'add "Hurtbox": {}')
    barrel = changed("entities/Barrel", {"components": {"Health": {}}})
    assert only(tmp_path, barrel) == expected
    assert check(tmp_path, changed("rules/2", {"on": "Gem.collected", "do": "Barrel.kill()"}, barrel)).diagnostics == []
    thorns = changed("entities/Thorn", {"body": "area", "components": {"Hitbox": {}}})
    assert only(tmp_path, thorns) == expected
    bitter = changed("rules/2", {"on": "Gem.collected", "do": "event.by.damage(1)"}, thorns)
    assert check(tmp_path, bitter).diagnostics == []


def test_a_shot_without_a_hitbox(tmp_path):
    armed = changed("entities/Hero/components/Weapon", {"projectile": "Dart"})
    armed = changed("entities/Dart", {"body": "area", "components": {"Projectile": {}}}, armed)
    assert only(tmp_path, armed) == ("W_NO_EFFECT", '"Projectile"', 'add "Hitbox": {}')
    for path, value in [
        ("entities/Dart/components/Hitbox", {}),
        ("entities/Stairs/components/TriggerZone/group", "Dart"),
        ("rules/2", {"on": "Dart.expired", "do": "spawn('Gem')"}),
    ]:
        assert check(tmp_path, changed(path, value, armed)).diagnostics == []
