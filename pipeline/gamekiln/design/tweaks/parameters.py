"""Changes one entity's components in a draft, within what the manifest allows."""

from typing import Any

from gamekiln.design import names
from gamekiln.design.cast import projectile
from gamekiln.design.looks import projectile_look
from gamekiln.design.tweaks.draft import Draft
from gamekiln.design.tweaks.edits import CannotError, Setting, whole, worked_out
from gamekiln.graph.manifest.spec import Parameter
from gamekiln.graph.parameters import span
from gamekiln.graph.suggest import did_you_mean, match, quote


def components_of(draft: Draft, entity: str) -> dict[str, dict[str, Any]]:
    return draft.game.entities[entity].components


def assign(draft: Draft, entity: str, component: str, values: dict[str, Any]) -> None:
    """Adds the component if the entity lacks it."""
    path = ("entities", entity, "components", component)
    present = components_of(draft, entity).get(component)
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
    draft.put(("entities", name), projectile(projectile_look(wanted), shooter == game.player), creates=True)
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
