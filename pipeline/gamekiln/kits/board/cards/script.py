"""Compiles the tables' effects to one GDScript file, with the rules' own compiler."""

from collections.abc import Iterable, Sequence

from gamekiln.engine.expressions import Compiled, Expressions, Type
from gamekiln.engine.rules import script_text
from gamekiln.engine.text import comment, script_string
from gamekiln.graph.model import Game
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.values import LARGEST
from gamekiln.kits.board.cards.columns import title_of
from gamekiln.kits.board.cards.effects import ACTIONS, SIGNALS, VALUES, Effects, draws, read_effects
from gamekiln.kits.board.cards.text import Live, Parts, texts

SCRIPT = "effects.gd"
_HEADER = [
    "extends KilnCardEffects",
    "## The effects in the game's tables. The comment after a line names the place that it came from.",
]
_READINGS = {name: f"float(run.{name})" for name in VALUES} | {
    **{name: f"float(run.{name}.size())" for name in ("hand", "draw_pile", "discard_pile", "exhausted", "deck")},
    **{name: f"float({name})" for name in ("stacks", "spent")},
    "amount": "exact_amount",
    "enemy_count": "float(run.living().size())",
    "event_amount": "float(amount)",
    "event_cost": "float(card.cost)",
}
_FIGHTERS = {"self": "actor", "target": "opponent()", "player": "run.hero"}
_LONGEST_INLINE = 4


class _Values(Expressions):
    def value(self, node: ast.Expr) -> Compiled:
        match node:
            case ast.Call("figure", (ast.Constant(str(whose)), ast.Constant(name))):
                return Compiled(f"float({_FIGHTERS[whose]}.{name})", Type.NUMBER)
            case ast.Call("status", (ast.Constant(str(whose)), ast.Constant(str(name)))):
                return Compiled(f"float({_FIGHTERS[whose]}.statuses.get({script_string(name)}, 0))", Type.NUMBER)
            case ast.Call("event_type" | "event_name" as name):
                return Compiled("card.type" if name == "event_type" else "card.base", Type.TEXT)
            case ast.Call(name, ()) if name in _READINGS:
                return Compiled(_READINGS[name], Type.NUMBER)
            case ast.Arithmetic((left, right), ("+" | "-" | "*" as sign,)) if _is_short(node):
                # Bots work these out millions of times, and a call of KilnValue costs more than all the rest.
                one, other = self.value(left), self.value(right)
                if one.type is other.type is Type.NUMBER:
                    code = f"clampf(float({one.code}) {sign} {other.operand}, {-LARGEST!r}, {LARGEST!r})"
                    return Compiled(code, Type.NUMBER)
        return super().value(node)

    def whole(self, node: ast.Expr) -> str:
        code = self.value(node).code
        return code if code.lstrip("-").isdigit() and len(code) < 7 else f"whole({code})"

    def action(self, action: ast.Builtin) -> str:
        if action.name == "when":
            return f"if not {self.truth(action.arguments[0]).operand}: return"
        if action.name in SIGNALS:
            return f'tell(&"{action.name}", [{", ".join(self.value(each).code for each in action.arguments)}])'
        given = zip(ACTIONS[action.name].slots, action.arguments, strict=True)
        return f"{action.name}({', '.join(self._argument(slot.kind, each) for slot, each in given)})"

    def live(self, live: Live) -> str:
        amount = self.whole(live.value)
        return f"shown_{live.kind}({amount}, Whom.{live.whom.upper()})" if live.kind else amount

    def numbers(self, lives: Sequence[Live], actions: Sequence[ast.Builtin]) -> list[str]:
        """Each is read after the actions before it. A text tells what would happen, so when() stops nothing here."""
        lines, done = [f"\tvar shown: Array = {[0] * len(lives)}"], 0
        for at, live in sorted(enumerate(lives), key=lambda each: each[1].after):
            sure = (x for x in actions[done : live.after] if not any(map(draws, x.arguments)))
            lines += [f"\t{self.action(each)}" for each in sure if each.name not in ("when", *SIGNALS)]
            lines.append(f"\tshown[{at}] = {self.live(live)}")
            done = live.after
        return [*lines, "\treturn shown"]

    def _argument(self, kind: str, node: ast.Expr) -> str:
        if kind == "fighter":
            assert isinstance(node, ast.Constant)
            return f"Whom.{str(node.value).upper()}"
        if kind == "number":
            return self.whole(node)
        compiled = self.value(node)
        return compiled.code if compiled.type is Type.TEXT else f"KilnValue.text({compiled.code})"


def _is_short(node: ast.Expr) -> bool:
    return sum(isinstance(each, ast.Arithmetic) for each in ast.walk(node)) <= _LONGEST_INLINE


def effects_script(game: Game) -> bytes:
    values, functions = _Values(), []
    listing = ["func define_rows() -> void:", "\tpass"]
    for effects in read_effects(game):
        stem, path = f"_{effects.table}_{effects.at}", f"tables.{effects.table}.rows[{effects.at}]"
        for column, actions in effects.actions.items():
            lines = (f"\t{values.action(each)}  # {path}.{column}[{at}]" for at, each in enumerate(actions))
            functions.append([f"## {comment(effects.row['name'])}", f"func {stem}_{column}() -> void:", *lines])
        for column, value in effects.values.items():
            code = values.truth(value).code if column == "if" else values.value(value).code
            functions.append([f"func {stem}_{column}() -> Variant:", f"\treturn {code}  # {path}.{column}"])
        for name, parts in texts(game, effects).items():
            is_upgraded = name.endswith("+")
            made = {column: f"{stem}_{column}" for column in (*effects.actions, *effects.values)}
            if "upgraded" in made:
                upgraded = made.pop("upgraded")
                made |= {"do": upgraded} if is_upgraded else {}
            if lives := [part.live for part in parts if part.live]:
                made["numbers"] = f"{stem}_numbers{'_upgraded' * is_upgraded}"
                column = "upgraded" if is_upgraded and effects.row["upgraded"] else "do"
                rehearsed = effects.actions.get(column, ()) if effects.table in ("cards", "moves") else ()
                functions.append([f"func {made['numbers']}() -> Array:", *values.numbers(lives, rehearsed)])
            listing.append(_definition(effects, name, parts, made))
    return script_text(_HEADER, listing, *functions, *values.helpers)


def _definition(effects: Effects, name: str, parts: Parts, made: dict[str, str]) -> str:
    nodes = list(effects.nodes("upgraded" if name.endswith("+") and effects.row["upgraded"] else "do", "if"))
    readings = [
        each.arguments for each in nodes if isinstance(each, ast.Call) and each.function in ("figure", "status")
    ]
    actions = [each for each in nodes if isinstance(each, ast.Builtin) and each.name not in SIGNALS]
    given = [
        (slot.kind, value.value)
        for action in actions
        for slot, value in zip(ACTIONS[action.name].slots, action.arguments, strict=True)
        if isinstance(value, ast.Constant)
    ]
    is_aimed = ("fighter", "target") in given or any(each[0] == ast.Constant("target") for each in readings)
    facts = {
        "title": script_string(title_of(effects.row) + "+" * name.endswith("+")),
        "parts": _list(_strings([x.text, x.tone]).removesuffix("]") + f", {str(bool(x.live)).lower()}]" for x in parts),
        "aimed": str(is_aimed).lower(),
    }
    entries = ", ".join(f'"{key}": {code}' for key, code in (facts | made).items())
    return f"\tdefine({script_string(effects.table)}, {effects.at}, {script_string(name)}, {{{entries}}})"


def _list(codes: Iterable[str]) -> str:
    return f"[{', '.join(codes)}]"


def _strings(texts: Sequence[str]) -> str:
    return _list(map(script_string, texts))
