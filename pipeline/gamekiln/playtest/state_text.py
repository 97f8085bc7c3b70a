"""The state at the end of a run, for a person to read. What matters most comes last, where a terminal shows it."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

_WIDTH = 110
_BARE = re.compile(r"[A-Za-z_#][\w#]*")


def state_text(state: Mapping[str, Any]) -> str:
    kinds: dict[str, list[dict[str, Any]]] = {}
    for entity in state["entities"]:
        kinds.setdefault(entity["kind"], []).append(entity)
    lines = ["Entities", *(line for kind, entities in kinds.items() for line in _kind(kind, entities))]
    lines += ["", "Events", *(line for event in state["events"] for line in _event(event)), ""]
    lines.append(f"Tick {state['tick']} in {state['level']}: {state['phase']}")
    lines += _wrapped("  ", [f"score={state['score']}", f"lives={state['lives']}"])
    for name in ("vars", "items"):
        lines += _wrapped(f"  {name}: ", _pairs(state[name])) if state[name] else []
    for name, value in state.items():  # The player, and whatever the kit adds.
        if isinstance(value, dict) and name not in ("vars", "items"):
            lines += _wrapped(f"  {name}: ", _pairs(value))
    return "\n".join([*lines, *state["notes"]])


def _kind(kind: str, entities: list[dict[str, Any]]) -> Iterator[str]:
    """What all of a kind have in common is said once."""
    tags = ", ".join(entities[0]["tags"])
    yield f"  {kind}" + f" ({len(entities)})" * (len(entities) > 1) + f"  tags: {tags}" * bool(tags)
    shared: set[tuple[str, str]] = set()
    for component, values in entities[0]["components"].items():
        others = [each["components"].get(component, {}) for each in entities]
        same = {name: value for name, value in values.items() if all(each.get(name, ...) == value for each in others)}
        shared |= {(component, name) for name in same}
        yield from _wrapped(f"    {component}{': ' * bool(same)}", _pairs(same))
    for entity in entities:
        own: dict[str, Any] = {name: entity[name] for name in ("x", "y", "z", "column", "row") if name in entity}
        own |= {"name": entity["name"]} if entity["name"] else {}
        own |= {"alive": False} if not entity["alive"] else {}
        own |= {"velocity": entity["velocity"]} if any(entity.get("velocity", ())) else {}
        own |= {f"vars.{name}": value for name, value in entity["vars"].items()}
        for component, values in entity["components"].items():
            own |= {f"{component}.{name}": value for name, value in values.items() if (component, name) not in shared}
        yield from _wrapped(f"    #{entity['id']} ", _pairs(own))


def _event(event: Mapping[str, Any]) -> Iterator[str]:
    who = f"{_value(event['entity'])} " if event["entity"] else ""
    return _wrapped(f"  {event['tick']:>6}  ", [who + event["event"], *_pairs(event["details"])])


def _pairs(values: Mapping[str, Any]) -> list[str]:
    return [f"{name if name.isprintable() else json.dumps(name)}={_value(value)}" for name, value in values.items()]


def _value(value: Any) -> str:
    match value:
        case float():
            return f"{round(value, 2) if abs(value) >= 1 else value:.{15 if abs(value) >= 1 else 3}g}"
        case str() if _BARE.fullmatch(value) and value not in ("true", "false", "null"):
            return value
        case {"kind": str(kind), "id": int(number)} if len(value) == 2:
            return f"{kind}#{number}"
        case list():
            return f"[{', '.join(map(_value, value))}]"
        case dict():
            return f"{{{' '.join(_pairs(value))}}}"
    return json.dumps(value, ensure_ascii=False)


def _wrapped(head: str, words: Iterable[str]) -> Iterator[str]:
    line, gap = head, ""
    for word in words:
        if gap and len(line) + len(word) >= _WIDTH:
            yield line
            line, gap = " " * min(len(head), 10), ""
        line, gap = line + gap + word, " "
    yield line
