"""In the running game: a placement's own look, and a game's component that has a built-in's name."""

import io
import json

from PIL import Image

from gamekiln.engine.pack import read_pack, with_extras
from tests.graph.test_looks import picture
from tests.support.games import gamekiln
from tests.support.graphs import changed, check
from tests.support.packs import build, reports, run_pack, small_graph

LOOKS = """extends Node
func _process(_delta: float) -> void:
	var found := []
	for coin: Entity in World.targets("Coin"):
		var look: Node = coin.visual.get_child(0)
		var shown: String = look.sprite_frames.resource_path if look is AnimatedSprite2D else look.color.to_html(false)
		found.append([shown, str(coin.size, coin.outline, coin.position.y)])
	print("REPORT ", JSON.stringify(found))
	get_tree().quit()
"""


def test_a_look_changes_the_picture_and_neither_the_kind_nor_the_collider(tmp_path):
    graph = changed("entities/Coin", {"body": "area", "sprite": "auto"}, small_graph())
    graph["level"]["map"][3] = ".P.cccc...E."
    graph["level"]["placements"] = [
        {"at": [4, 3], "sprite": {"generate": {"kind": "tree", "size": 2}}},
        {"at": [5, 3], "sprite": "white.png", "color": "#ff8000"},
        {"at": [6, 3], "sprite": "none", "color": "#102030"},
    ]
    built = build(graph, tmp_path, art=True, files={"white.png": picture()})
    tree, tinted, _ = (each.look for each in built.game.levels[0].placements if each.look)
    (coins,) = reports(built.run(LOOKS))
    pictures = [f"res://assets/sprites/{name}.tres" for name in ("Coin", tree, tinted)]
    assert [shown for shown, _ in coins] == [*pictures, "102030"]
    assert len({collider for _, collider in coins}) == 1
    colors = Image.open(io.BytesIO(built.assets[f"sprites/{tinted}.png"])).convert("RGBA").getcolors()
    assert max(colors)[1] == (255, 128, 0, 255)


OWN = {
    "components/health.gd": """class_name Health
extends Component
signal drained
const FULL := 40
@export var blood: int = 1
func drain() -> void:
	drained.emit()
""",
    "components/thirst.gd": """extends Component
## @needs Health
func _setup() -> void:
	var health: Health = sibling("Health")
	GameState.set_var("blood", health.blood + Health.FULL)
""",
    "components/juice.gd": "extends Component\n@export var flavour := 'lime'\n",
    "components/spring.gd": "class_name Spring\nextends RefCounted\n",
}
NAMES = """extends Node
var frames := 0
func _process(_delta: float) -> void:
	frames += 1
	if frames == 1:
		Game.new_run("")
	Game.step()
	if frames == 5:
		for path: String in ["bot", "driver"]:
			assert(load("res://addons/gamekiln/kits/action/bots/%s.gd" % path).can_instantiate())
		var parts: Array = World.targets("Coin")[0].components.map(func(each: Node) -> String: return each.name)
		print("REPORT ", JSON.stringify([GameState.vars, parts, World.player.component("Juice") != null]))
		get_tree().quit()
"""


def vampire() -> dict:
    graph = small_graph()
    graph["entities"]["Player"]["components"] = {"PlayerInput": {}, "PlatformerMovement": {}, "Health": {"blood": 2}}
    graph["entities"]["Player"]["components"]["Thirst"] = {}
    graph["entities"]["Coin"]["components"]["Juice"] = {"flavour": "plum"}
    graph["entities"]["Pad"] = {"body": "static", "components": {"Spring": {}}}
    graph["level"]["placements"] = [{"at": [7, 3], "entity": "Pad"}]
    graph["rules"] += [
        {"on": "Game.ready", "do": "Player.Health.drain()"},
        {"on": "Player.drained", "do": "set_var('taste', Coin.Juice.flavour)"},
    ]
    return graph


def test_a_games_own_component_wins_over_a_built_in_of_its_name(tmp_path):
    built = build(vampire(), tmp_path, files=OWN)
    assert built.diagnostics == []
    pack = tmp_path / "with_bots.pck"
    pack.write_bytes(with_extras(built.pack.read_bytes(), ["bots", "live"], {"driver.gd": NAMES.encode()}))
    ((variables, parts, has_juice),) = reports(run_pack(pack, "--driver=res://driver.gd", "--present"))
    assert (variables, parts, has_juice) == ({"blood": 42, "taste": "plum"}, ["Collectible", "Juice_"], True)


def test_it_is_listed_and_blamed_under_its_own_name(tmp_path):
    (found,) = check(tmp_path, changed("entities/Player/components/Health/max_health", 3, vampire()), OWN).diagnostics
    assert (found.path, found.message) == (
        "entities.Player.components.Health.max_health",
        "Health has no parameter 'max_health'",
    )
    (found,) = check(tmp_path, changed("entities/Player/components/Hurtbox", {}, vampire())).diagnostics
    assert (found.code, "components/health.gd replaces" in found.hint) == ("E_NEEDS", True)
    listed = json.loads(gamekiln(tmp_path, "components", "--json").stdout)
    assert (list(listed["Health"]["parameters"]), [name for name in listed if name.endswith("_")]) == (["blood"], [])


LOADS_ALL = """extends Node
func _ready() -> void:
	var broken: Array = %s.filter(func(path: String) -> bool: return not load("res://" + path).can_instantiate())
	print("REPORT ", JSON.stringify(broken))
	get_tree().quit()
"""


def test_a_games_class_may_have_the_name_of_an_inner_class_or_an_enum(tmp_path):
    names = ["TickOrder", "Kind", "Item", "Message", "Stride", "ScrollEdges", "Swap"]
    own = {f"components/{name.lower()}.gd": f"class_name {name}\nextends RefCounted\n" for name in names}
    packed = with_extras(build(small_graph(), tmp_path, files=own).pack.read_bytes(), ["bots", "live"])
    scripts = [path for path in read_pack(packed) if path.endswith(".gd")]
    pack = tmp_path / "all.pck"
    pack.write_bytes(with_extras(packed, (), {"driver.gd": (LOADS_ALL % json.dumps(scripts)).encode()}))
    assert reports(run_pack(pack, "--driver=res://driver.gd")) == [[]]
