"""A reference to an object names that one placement."""

from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.maps.editors import ldtk, ldtk_entity, ldtk_level, map_graph, tmx
from tests.support.games import write_game

CAST = {
    "Button": {"body": "area", "components": {"Switch": {}}},
    "Door": {"body": "static", "components": {"Gate": {}}},
    "Nest": {"body": "area", "components": {"Spawner": {"entity": "Coin"}}},
}


def read(folder, source, files, cast=CAST, **changes):
    graph = map_graph(source, **changes)
    graph["entities"] |= cast
    if "levels" in changes:
        del graph["level"]
    return validate(Files(write_game(folder, graph, files)), audited=False)


def given(level, entity, parameter):
    found = (each.components.values() for each in level.placements if each.entity == entity)
    return [next((values.get(parameter) for values in each), None) for each in found]


def cells(level):
    return {each.name: (each.column, each.row) for each in level.placements if each.name}


def to(*ids):
    return [{"entityIid": each} for each in ids]


def thing(number, kind, name="", more="", **properties):
    listed = (
        f'<property name="{key}" type="{"object" if isinstance(value, int) else "string"}" value="{value}"/>'
        for key, value in properties.items()
    )
    place = f'x="{number * 16}" y="0" width="16" {more or "height=" + chr(34) + "16" + chr(34)}'
    return (
        f'<object id="{number}" name="{name}" type="{kind}" {place}><properties>{"".join(listed)}</properties></object>'
    )


def test_each_ldtk_button_works_its_own_doors(tmp_path):
    things = [ldtk_entity("Door", column, 0) for column in (4, 5, 6, 7)]
    things += [
        ldtk_entity("Button", 1, 2, targets=to("Door-4")),
        ldtk_entity("Button", 2, 2, targets=to("Door-6", "Door-5")),
    ]
    source = {"file": "m.ldtk", "properties": {"targets": "Switch.target"}}
    game, _ = read(tmp_path, source, {"m.ldtk": ldtk(ldtk_level(entities=things))})
    level = game.levels[0]
    targets = [[cells(level)[name] for name in each.split(", ")] for each in given(level, "Button", "target")]
    assert targets == [[(4, 0)], [(6, 0), (5, 0)]]
    assert set(level.named) == set(cells(level)) and len(level.named) == 3


def test_tiled_objects_by_id_or_by_name(tmp_path):
    objects = thing(2, "Button", target=5) + thing(3, "Button", target="big door") + thing(4, "Lift", path=5)
    objects += thing(5, "Door", "vault") + thing(6, "Tall", "Big Door", 'height="32"') + thing(7, "Nest", entity=4)
    source = {"file": "m.tmx", "objects": {"Tall": {"entity": "Door", "fill": True}}}
    rules = [{"on": "vault.opened", "do": "win()"}]
    game, found = read(tmp_path, source, {"m.tmx": tmx(objects=objects)}, rules=rules)
    level = game.levels[0]
    assert given(level, "Button", "target") == ["vault", "Big_Door, Door_6"], found
    assert cells(level) == {"vault": (5, 0), "Big_Door": (6, 0), "Door_6": (6, 1)}
    assert given(level, "Lift", "path") == [[[1, 0]]]
    assert given(level, "Nest", "entity") == ["Lift"]


def test_the_graphs_own_names_and_parameters_come_first(tmp_path):
    objects = thing(2, "Button", target=5) + thing(3, "Button", target=5) + thing(5, "Door", "coin")
    listed = [{"at": [5, 0], "name": "mine"}, {"at": [3, 0], "components": {"Switch": {"target": "Door"}}}]
    game, _ = read(tmp_path, "", {"m.tmx": tmx(objects=objects)}, level={"map": "m.tmx", "placements": listed})
    assert given(game.levels[0], "Button", "target") == ["mine", "Door"]


def test_references_that_lead_nowhere_are_told(tmp_path):
    things = [ldtk_entity("Button", 1, 2, target=to("Note-3")), ldtk_entity("Note", 3, 0)]
    things += [ldtk_entity("Button", 2, 2, target=to("far")), ldtk_entity("Lift", 4, 0, path=to("far"))]
    source = {"file": "m.ldtk", "objects": {"Note": "ignore"}}
    _, found = read(tmp_path, source, {"m.ldtk": ldtk(ldtk_level(entities=things))})
    assert [each.message for each in found if each.code == "W_NOT_IMPORTED"] == [
        "the reference in 'target' of Button is to 'Note', which is not placed",
        "the reference in 'target' of Button is not imported, since its object is in another level",
        "the property 'path' of Lift is not imported",
    ]


WAYS = {"Stairs": {"body": "area", "components": {"Doorway": {}}}, "Spot": {"body": "area", "shape": {"type": "none"}}}


def test_a_reference_to_another_level_fills_a_doorway(tmp_path):
    one = ldtk_level("One", [ldtk_entity("Stairs", 2, 2, leads_to=to("Spot-5")[0])])
    two = ldtk_level("Two", [ldtk_entity("Spot", 5, 2), ldtk_entity("Stairs", 4, 2, entry=to("Stairs-2")[0])])
    levels = [{"map": {"file": "m.ldtk", "level": name}} for name in ("One", "Two")]
    game, _ = read(tmp_path, "", {"m.ldtk": ldtk(one, two)}, WAYS, levels=levels)
    first, second = game.levels
    assert (given(first, "Stairs", "to"), given(second, "Stairs", "to")) == (["level2"], ["level1"])
    assert cells(second)[given(first, "Stairs", "entry")[0]] == (5, 2)
    assert cells(first)[given(second, "Stairs", "entry")[0]] == (2, 2)
    _, found = read(tmp_path, "", {}, WAYS, levels=levels[:1])
    assert any("leads to a level that the game does not have" in each.message for each in found)


def test_a_tiled_door_names_a_file_and_an_object_there(tmp_path):
    files = {"maps/a.tmx": tmx(objects=thing(2, "Stairs", to="in/b.tmx", entry="From A"))}
    files["maps/in/b.tmx"] = tmx(objects=thing(5, "Spot", "from a"))
    game, _ = read(tmp_path, "", files, WAYS, levels=[{"map": name} for name in files])
    assert given(game.levels[0], "Stairs", "to") == ["level2"]
    assert cells(game.levels[1])[given(game.levels[0], "Stairs", "entry")[0]] == (5, 0)
