"""The HUD and the menus of choices, as the game reads them: plain data, one script of expressions, and icons."""

from collections.abc import Mapping

from gamekiln.engine import layout
from gamekiln.engine.expressions import Expressions
from gamekiln.engine.kit import Scenes
from gamekiln.engine.rules import script_text
from gamekiln.engine.text import Value, color, comment, vector
from gamekiln.graph.hud import Computed, HudItem, Menu
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.analysis import possible_names
from gamekiln.graph.rules.parser import parse_expression
from gamekiln.graph.rules.scope import Scope
from gamekiln.graph.skin import FONT_TABLE, ICON, Picture
from gamekiln.graph.words import ON_THE_PAGE, all_words
from gamekiln.system.files import Outputs

_HEADER = ["extends KilnRules", "## What the HUD and the menus of choices work out. KilnMain.evaluate() calls these."]


class Screen:
    """In the data, an expression is the number of its function in the script, and text stands for itself."""

    def __init__(self, game: Game, manifest: Manifest, scenes: Scenes) -> None:
        self._game, self._scope, self._scenes = game, Scope.of(game, manifest), scenes
        self._parsed: dict[str, tuple[int, ast.Expr]] = {}
        self._icons = scenes.icons(game)
        self.hud: list[Value] = [self._item(item) for item in game.hud]
        self.menus: dict[str, Value] = {name: self._menu(menu) for name, menu in game.menus.items()}

    def look(self) -> dict[str, Value]:
        game = self._game
        words = all_words(game)
        has_select = game.settings.level_select != "none"
        shown = (self._parsed[item.value][1] for item in game.hud if item.kind in ("value", "bar", "hearts"))
        return {
            **self._pictures(),
            "hud": self.hud,
            "icons": {name: layout.res(layout.icon(name)) for name in sorted(self._icons)},
            "language": game.settings.language,
            "level_select": game.settings.level_select,
            "score": any(item.kind == "score" for item in game.hud)
            or any(ast.State("score") in ast.walk(each) for each in shown),
            "titles": {level.name: level.title for level in game.levels if level.title and has_select},
            "words": {key: text for key, text in sorted(words.items()) if not key.startswith(ON_THE_PAGE)},
        }

    def _pictures(self) -> dict[str, Value]:
        """An empty path for the logo shows neither one nor the game's name."""
        skin = self._game.skin
        pictures = {"logo": skin.logo, "title_picture": skin.title_picture}
        assets = {role: each.asset for role, each in pictures.items() if isinstance(each, Picture)}
        assets |= {"window_icon": ICON} if skin.icon else {}
        paths: dict[str, Value] = {role: layout.res(layout.asset(name)) for role, name in assets.items()}
        return paths | ({"logo": ""} if skin.logo == "none" else {})

    def files(self, assets: Mapping[str, bytes]) -> Outputs:
        found = {layout.EXPRESSIONS: self._script()} if self._parsed else {}
        if self._game.skin.has_lettering:
            found[layout.asset(FONT_TABLE)] = assets[FONT_TABLE]
        for name in self._icons:
            found[layout.icon(name)] = self._scenes.icon(self._game, name, assets)
        return found

    def _script(self) -> bytes:
        expressions = Expressions()
        functions = [
            [f"## {comment(text)}", f"func value_{number}(event: KilnEvent) -> Variant:", f"\treturn {code}"]
            for text, (number, parsed) in self._parsed.items()
            for code in [expressions.value(parsed).code]
        ]
        return script_text(_HEADER, *functions, *expressions.helpers)

    def _expression(self, text: str) -> int | None:
        if text and text not in self._parsed:
            self._parsed[text] = len(self._parsed), parse_expression(text, self._scope)
        return self._parsed[text][0] if text else None

    def _text(self, text: str | Computed) -> Value:
        return self._expression(text.value) if isinstance(text, Computed) else text

    def _icon(self, name: str | Computed) -> Value:
        found, entities = self._text(name), self._game.entities
        if isinstance(name, Computed):
            self._icons |= possible_names(self._parsed[name.value][1], entities, self._game)
        elif name in entities:
            self._icons.add(name)
        return found

    def _item(self, item: HudItem) -> Value:
        return {
            "at": item.at,
            "beside": item.beside,
            "color": color(item.color) if item.color else None,
            "condition": self._expression(item.condition),
            "decimals": item.decimals,
            "icon": self._icon(item.icon),
            "kind": item.kind,
            "label": self._text(item.label),
            "most": self._expression(item.most),
            "offset": vector(*item.offset),
            "size": item.size,
            "value": item.value if item.kind in ("item", "timer") else self._expression(item.value),
            "width": item.width,
        }

    def _menu(self, menu: Menu) -> Value:
        options: list[Value] = [
            {
                "allowed": self._expression(option.allowed),
                "condition": self._expression(option.condition),
                "detail": self._text(option.detail),
                "icon": self._icon(option.icon),
                "price": self._expression(option.price),
                "text": self._text(option.text),
            }
            for option in menu.options
        ]
        return {
            "currency": self._expression(menu.currency),
            "icon": self._icon(menu.icon),
            "leave": menu.leave,
            "options": options,
            "pick": menu.pick,
            "stay": menu.stay,
            "text": self._text(menu.text),
            "title": self._text(menu.title),
        }
