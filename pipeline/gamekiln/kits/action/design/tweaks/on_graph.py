"""Edits as changes to the graph itself, for overrides.json. They work on any game."""

import math
from typing import Any, get_args

from gamekiln.assets.art import catalog
from gamekiln.graph.manifest.spec import Parameter
from gamekiln.graph.model import GeneratedSprite
from gamekiln.graph.parameters import span
from gamekiln.graph.patches import Change
from gamekiln.graph.source import SettingsSource
from gamekiln.graph.suggest import did_you_mean, listing, match, quote
from gamekiln.graph.themes import THEMES
from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.brief import Brief, Enemy, Feel, limits
from gamekiln.kits.action.design.cast import JUICE, look_of, projectile, projectile_look
from gamekiln.kits.action.design.genres import recipe
from gamekiln.kits.action.design.tweaks.edits import ENEMIES, OF_AN_ENTITY, Cast, Edit, Setting, whole, worked_out
from gamekiln.kits.action.design.tweaks.on_maps import levels_with, made_elsewhere, place_of, recount
from gamekiln.kits.action.entities import sprite_facts
from gamekiln.kits.design import CannotError, Draft, Fields, Steps

_PARAMETERS = {
    "speed": (
        ("PlatformerMovement", "max_speed"),
        ("TopDownMovement", "max_speed"),
        ("FlyingAI", "speed"),
        ("Projectile", "speed"),
        ("MovingPlatform", "speed"),
    ),
    "health": (("Health", "max_health"),),
    "damage": (("Hitbox", "damage"), ("Stomp", "damage")),
    "fire_rate": (("Weapon", "fire_rate"),),
    "points": (("Collectible", "score"),),
}
_THREATS = (
    *_PARAMETERS["speed"][:4],
    ("Weapon", "fire_rate"),
    ("ChaseAI", "detect_radius"),
    ("Hitbox", "damage"),
    ("Health", "max_health"),
)
_HITS = ("damage", "max_health")
_BRAINS = ("PatrolAI", "ChaseAI", "FlyingAI")
_NOT_SPIKES = ("Projectile", "Health", "FlyingAI")
_FASTER_PER_DIFFICULTY = 1.15
_FOR_BOTH_PLAYERS = ("jump", "speed", "health", "fire_rate", "ability")
_DRAW_IT = "paint the map, or edit the rules"
_ERASE_IT = "erase it where the map was drawn"


def edit_graph(draft: Draft, edit: Edit) -> None:
    if edit.aspect not in (*OF_AN_ENTITY, "character", "count"):
        return _edit_game(draft, edit)
    cast, refusals = Cast.of(draft), []
    targets = draft.heirs_first(cast.foes) if edit.who == ENEMIES else (edit.who or cast.player,)
    if not edit.who and edit.aspect in _FOR_BOTH_PLAYERS and draft.game.second_player:
        targets = draft.heirs_first(draft.game.players)
    for entity in targets:
        try:
            _edit_entity(draft, entity, edit)
        except CannotError as refusal:
            refusals.append(refusal)
    if len(refusals) == len(targets):
        raise refusals[0] if refusals else CannotError("this game has no foes")
    return None


def _edit_entity(draft: Draft, name: str, edit: Edit) -> None:
    entity = draft.game.entities[name]
    match edit.aspect:
        case "jump":
            _jump(draft, name, edit)
        case "danger":
            _endanger(draft, name, edit)
        case "health" if entity.team == "enemy" and _has_no_health_to_give(entity.components, edit):
            _endanger(draft, name, edit.model_copy(update={"number": edit.number / 2}))
        case "damage" if "Weapon" in entity.components and "Hitbox" not in entity.components:
            _edit_entity(draft, entity.components["Weapon"]["projectile"], edit)
        case "speed" | "health" | "damage" | "fire_rate" | "points":
            found = next((each for each in _PARAMETERS[edit.aspect] if each[0] in entity.components), None)
            if found is None:
                raise CannotError(f"{name} has no {edit.aspect.replace('_', ' ')} to change")
            calculate(draft, name, *found, edit.operation, edit.number)
        case "projectile":
            arm(draft, name, edit.word)
        case "ability" | "behaviour":
            _toggle(draft, name, edit.word.lower(), edit.operation != "remove")
        case "count":
            _count(draft, name, edit)
        case _:
            _restyle(draft, name, edit)


def _has_no_health_to_give(components: dict[str, Fields], edit: Edit) -> bool:
    """`weaker`, of what dies at the first hit or not at all."""
    health = components.get("Health", {}).get("max_health")
    return edit.operation == "percent" and (health is None or (health <= 1 and edit.number < 0))


def _endanger(draft: Draft, name: str, edit: Edit) -> None:
    """Moves all that makes it a threat. What counts hits never comes down to none."""
    present, factor = components_of(draft, name), worked_out(1, edit.operation, edit.number)
    if name in draft.game.players or present.keys().isdisjoint(("Hitbox", "Weapon")):
        raise CannotError(f"{name} is no danger to the player")
    values = [(component, key, present.get(component, {}).get(key, 0)) for component, key in _THREATS]
    values = [(component, key, old) for component, key, old in values if old]
    gradual = [each for each in values if each[1] not in _HITS]
    hits = [each for each in values if each[1] in _HITS and (each[2] > 1 or (factor > 1 and not gradual))]
    for component, key, _ in [*gradual, *hits] or [("Hitbox", "size_scale", 0)]:
        calculate(draft, name, component, key, "multiply", factor)


def _count(draft: Draft, name: str, edit: Edit) -> None:
    game = draft.game
    spawners = [
        other for other, each in game.entities.items() if each.components.get("Spawner", {}).get("entity") == name
    ]
    if edit.operation == "remove":
        _clear_from_maps(draft, [name, *spawners])
        left = levels_with(draft.game, name)
        if left and len(left) == len(levels_with(game, name)):
            raise made_elsewhere(left[0], name)
        return
    if not (levels := levels_with(game, name)) and not spawners:
        raise CannotError(f"no map places {name}", "paint one first")
    recount(draft, name, edit, levels)
    for spawner in spawners:
        calculate(draft, spawner, "Spawner", "max_alive", edit.operation, edit.number)


def _jump(draft: Draft, name: str, edit: Edit) -> None:
    """Height goes with the square of the speed at take-off."""
    settings, movement = draft.game.settings, components_of(draft, name).get("PlatformerMovement")
    if movement is None or not (pull := 2 * settings.gravity * movement["gravity_scale"] * settings.tile_size):
        raise CannotError(f"{name} does not jump")
    tiles = worked_out(movement["jump_velocity"] ** 2 / pull, edit.operation, edit.number)
    calculate(draft, name, "PlatformerMovement", "jump_velocity", "set", math.sqrt(pull * max(0, tiles)))


def _toggle(draft: Draft, name: str, way: str, is_on: bool) -> None:
    genre, present = recipe(draft.game.genre), components_of(draft, name)
    movement = present.get(genre.facts.movement, {})
    if way in ("shoot", "shooter"):
        if not is_on:
            drop(draft, name, "Aim", "Weapon")
        elif "Weapon" not in present:
            arm(draft, name, "")
            if name in draft.game.players and not genre.facts.side_view:
                assign(draft, name, "Aim", {"mode": "nearest_enemy", "rotate_visual": False})
    elif way == "dash" and movement:
        assign(draft, name, genre.facts.movement, {"dash_speed": (movement["dash_speed"] or genre.dash_speed) * is_on})
    elif way == "double_jump" and "air_jumps" in movement:
        assign(draft, name, genre.facts.movement, {"air_jumps": (movement["air_jumps"] or 1) * is_on})
    elif way == "stomp" and way in genre.abilities:
        assign(draft, name, "Stomp", {}) if is_on else drop(draft, name, "Stomp")
    elif way == "boss" and "Health" in present:
        assign(draft, name, "Boss", {}) if is_on else drop(draft, name, "Boss")
    elif (
        way in ("walker", "hopper", "chaser", "turret", "flies")
        and name not in draft.game.players
        and draft.game.entities[name].body == "character"
    ):
        _rewire(draft, name, way, is_on)
    else:
        raise CannotError(f"{name} cannot have {quote(way)} in this game")


def _rewire(draft: Draft, name: str, way: str, is_on: bool) -> None:
    """Swaps how it moves for the bundle that a designed foe of that kind has. Its speed stays, if it has one."""
    genre, present = recipe(draft.game.genre), components_of(draft, name)
    archetype = genre.native(way if is_on and way != "flies" else "walker")
    flies = is_on if way == "flies" else "FlyingAI" in present
    bundle = genre.enemy(Enemy.model_validate({"name": name[:40], "archetype": archetype, "flies": flies}), 1)
    moves = present.get(genre.facts.movement, {}).get("max_speed")
    stale = [each for each in (*_BRAINS, genre.facts.movement) if each not in bundle]
    if "PatrolAI" in bundle:
        bundle["PatrolAI"].setdefault("jump_interval", 0)
    if moves and archetype != "turret":
        bundle.get(genre.facts.movement, {}).pop("max_speed", None)
    for component, values in bundle.items():
        _put_component(draft, name, component, values, present.get(component))
    for component in filter(present.__contains__, stale):
        draft.put(("entities", name, "components", component), None)


def _restyle(draft: Draft, name: str, edit: Edit) -> None:
    entity, path = draft.game.entities[name], ("entities", name)
    sprite = entity.sprite
    if edit.aspect == "character":
        facts = sprite_facts(
            frozenset(entity.components), entity.body, entity.team, recipe(draft.game.genre).facts.side_view
        )
        look = look_of(edit.word, facts)["generate"]
        return draft.put((*path, "sprite"), {"generate": {"color": catalog.main_color(GeneratedSprite(**look))} | look})
    if sprite is not None and not isinstance(sprite, GeneratedSprite):
        raise CannotError(f"{name} has a picture of its own, so its {edit.aspect} is not changed", "edit the picture")
    if edit.aspect == "color":
        color = catalog.tints().get(edit.word.lower(), edit.word)
        return draft.put((*path, "sprite", "generate", "color") if sprite else (*path, "shape", "color"), color)
    factor = worked_out(1, edit.operation, edit.number)
    if sprite and entity.traced:
        size = sprite.size or 1
        grown = (
            [round(side * factor) for side in size]
            if isinstance(size, tuple)
            else min(max(round(size * factor, 2), 0.5), 6)
        )
        return draft.put((*path, "sprite", "generate", "size"), grown)
    return draft.put((*path, "shape", "size"), [round(side * factor) for side in entity.shape.size])


def _edit_game(draft: Draft, edit: Edit) -> None:
    game = draft.game
    match edit.aspect:
        case "gravity":
            _setting(draft, "gravity", (0, 10_000), edit)
        case "lives":
            _setting(draft, "lives", limits(SettingsSource, "lives"), edit)
        case "difficulty":
            steps = _setting(draft, "difficulty", limits(SettingsSource, "difficulty"), edit)
            if steps and Cast.of(draft).foes:
                edit_graph(
                    draft, Edit(aspect="speed", who=ENEMIES, operation="multiply", number=_FASTER_PER_DIFFICULTY**steps)
                )
        case "title":
            draft.put(("name",), edit.word)
        case "palette":
            _retheme(draft, edit.word)
        case "feel" if feel := match(edit.word, get_args(Feel)):
            _refeel(draft, feel)
        case "juice" if edit.word in ("normal", *JUICE):
            usual = {
                key: draft.manifest["Juice"].parameters[key].default for values in JUICE.values() for key in values
            }
            assign(draft, game.player, "Juice", usual | JUICE.get(edit.word, {}))
        case "hazard" if edit.operation == "remove" and edit.word == "spikes":
            harmful = {name: each for name, each in game.entities.items() if "Hitbox" in each.components}
            fixed = [name for name, each in harmful.items() if each.body != "character"]
            _clear_from_maps(draft, [name for name in fixed if harmful[name].components.keys().isdisjoint(_NOT_SPIKES)])
        case _:
            raise CannotError(f"words cannot change a hand-written game's maps or goal ({edit.aspect})", _DRAW_IT)


def _setting(draft: Draft, key: str, bounds: tuple[float, float], edit: Edit) -> int:
    """How far it moved."""
    old = getattr(draft.game.settings, key)
    new = whole(old, min(max(worked_out(old, edit.operation, edit.number), bounds[0]), bounds[1]))
    if new != old:
        draft.put(("settings", key), new)
    return int(new - old)


def _retheme(draft: Draft, word: str) -> None:
    theme = match(word, THEMES)
    if theme is None:
        raise CannotError(f"there is no palette {quote(word)}", did_you_mean(word, THEMES))
    written = draft.written
    draft.put(("settings", "scenery"), theme)
    # Colours that the graph chose would hide the theme's.
    for key in ("background", "tiles"):
        if (written.get("settings") or {}).get(key):
            draft.put(("settings", key), None)
    for level in draft.game.levels:
        if level.theme != theme:
            draft.put(("level", "theme") if level.path == "level" else ("levels", level.name, "theme"), theme)
    if drawn := [level.name for level in draft.game.levels if level.art]:
        draft.notes.append(f"the map's own art stays as it is in {listing(drawn)}")


def _refeel(draft: Draft, feel: str) -> None:
    """Takes the handling of a designed player with that feel, and keeps this one's speed and the height of its jump."""
    genre, player = recipe(draft.game.genre), draft.game.player
    old = components_of(draft, player).get(genre.facts.movement)
    if old is None:
        raise CannotError(f"{player} moves by a component of its own")
    new = genre.player(Brief.model_validate({"feel": feel}))[genre.facts.movement]
    del new["max_speed"]
    if "jump_velocity" in new:
        launch = old["jump_velocity"] * math.sqrt(new["gravity_scale"] / (old["gravity_scale"] or 1))
        new["jump_velocity"] = fitted(
            draft, draft.manifest[genre.facts.movement].parameters["jump_velocity"], 0, launch
        )
    assign(draft, player, genre.facts.movement, new)


def _clear_from_maps(draft: Draft, entities: list[str]) -> None:
    """Their map characters come to mean an empty cell, and the placements that spoke of those cells go."""
    written, changes = draft.written, []
    holders: list[tuple[Steps, Any]] = [((), written)]
    by_path = {f"levels[{at}]": raw for at, raw in enumerate(written.get("levels") or [])}
    for level in draft.game.levels:
        raw = by_path.get(level.path, written.get("level"))
        path = place_of(level)
        holders.append((path, raw or {}))
        gone = [[each.column, each.row] for each in level.placements if each.entity in entities]
        placements = (raw or {}).get("placements") or []
        if (kept := [each for each in placements if each.get("at") not in gone]) != placements:
            changes.append(Change((*path, "placements"), kept))
    for top, holder in holders:
        for symbol, meaning in (holder.get("legend") or {}).items():
            if match(str(meaning.get("entity") if isinstance(meaning, dict) else meaning), entities):
                changes.append(Change((*top, "legend", symbol), "empty"))
    for change in changes:
        (draft.put_list if change.path[-1] == "placements" else draft.put)(change.path, change.value)
    what = " or ".join(entities) or "any of those"
    left = [level.name for level in draft.game.levels if any(each.entity in entities for each in level.placements)]
    stays = f"words cannot take {what} out of the map of {listing(left)}"
    if not changes:
        raise CannotError(stays, _ERASE_IT) if left else CannotError(f"no map places {what}")
    if left:
        draft.notes.append(f"{stays}: {_ERASE_IT}")


def components_of(draft: Draft, entity: str) -> dict[str, dict[str, Any]]:
    return draft.game.entities[entity].components


def assign(draft: Draft, entity: str, component: str, values: dict[str, Any]) -> None:
    _put_component(draft, entity, component, values, components_of(draft, entity).get(component))


def _put_component(draft: Draft, entity: str, component: str, values: Fields, present: Fields | None) -> None:
    """Adds the component if the entity lacks it, and else the values that differ."""
    path = ("entities", entity, "components", component)
    if present is None:
        draft.put(path, values, creates=True)
    for name, value in values.items():
        if present is not None and present[name] != value:
            draft.put((*path, name), value)


def drop(draft: Draft, entity: str, *components: str) -> None:
    for component in [each for each in components if each in components_of(draft, entity)]:
        draft.put(("entities", entity, "components", component), None)


def fitted(draft: Draft, parameter: Parameter, old: float, wanted: float) -> float:
    new = wanted if parameter.minimum is None else max(wanted, parameter.minimum)
    new = new if parameter.maximum is None else min(new, parameter.maximum)
    if new != wanted:
        draft.notes.append(f"{parameter.name} goes {span(parameter)}, so it is {new:g} rather than {wanted:g}")
    new = whole(old, new) if parameter.type == "int" else round(new, 2)
    return int(new) if new == int(new) else new


def calculate(draft: Draft, entity: str, component: str, name: str, operation: str, number: float) -> None:
    parameter = draft.manifest[component].parameters[name]
    old = components_of(draft, entity).get(component, {}).get(name, parameter.default)
    assign(draft, entity, component, {name: fitted(draft, parameter, old, worked_out(old, operation, number))})


def ensure_projectile(draft: Draft, shooter: str, wanted: str) -> str:
    """The name of a projectile of that description, which is created if the game has none."""
    game, name = draft.game, names.entity_name(wanted) or shooter + names.SHOT
    for candidate in (name, name + names.SHOT):
        if (found := match(candidate, game.entities)) and "Projectile" in game.entities[found].components:
            return found
    if match(name, game.entities) or not names.is_usable(name):
        name += names.SHOT
    draft.put(("entities", name), projectile(projectile_look(wanted), shooter in game.players), creates=True)
    return name


def arm(draft: Draft, entity: str, shot: str) -> None:
    """Gives it a weapon, or its weapon another projectile."""
    present = components_of(draft, entity)
    weapon: dict[str, Any] = {"projectile": ensure_projectile(draft, entity, shot)}
    if "Weapon" not in present:
        has_trigger = not present.keys().isdisjoint(("PlayerInput", "ChaseAI", "FlyingAI"))
        weapon |= {"fire_rate": 4 if "PlayerInput" in present else 0.6} | ({} if has_trigger else {"auto_fire": True})
    assign(draft, entity, "Weapon", weapon)


def apply_setting(draft: Draft, setting: Setting) -> None:
    entity = _named("entity", setting.entity, draft.game.entities)
    component = _named("component", setting.component, draft.manifest)
    parameters = draft.manifest[component].parameters
    if component == "Weapon" and (setting.parameter == "projectile" or component not in components_of(draft, entity)):
        arm(draft, entity, str(setting.value) if setting.parameter == "projectile" else "")
        if setting.parameter == "projectile":
            return None
    if not setting.parameter:
        return assign(draft, entity, component, {})
    name = _named(f"{component} parameter", setting.parameter, parameters)
    if parameters[name].type not in ("int", "float"):
        return assign(draft, entity, component, {name: setting.value})
    if isinstance(setting.value, str | bool):
        raise CannotError(f"{component}.{name} is a number, not {quote(str(setting.value))}")
    return calculate(draft, entity, component, name, setting.operation, setting.value)


def _named(kind: str, name: str, choices: Any) -> str:
    if found := match(name, choices):
        return found
    raise CannotError(f"there is no {kind} {quote(name)}", did_you_mean(name, choices))
