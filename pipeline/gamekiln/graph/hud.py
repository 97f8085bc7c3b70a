"""The resolved HUD and menus."""

from typing import Any, Literal

from gamekiln.graph.resolved import Resolved

StockHud = Literal["health", "lives", "items", "score", "clock", "run_timer", "boss"]
HudAnchor = Literal["top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right"]


class Computed(Resolved):
    """Text that an expression gives."""

    value: str


class HudItem(Resolved):
    kind: StockHud | Literal["label", "value", "time", "item", "bar", "hearts", "timer"]
    value: str = ""
    """An expression, or the name of a kind of item or of a timer."""
    most: str = ""
    label: str | Computed = ""
    icon: str | Computed = ""
    """An entity's name, or else a stock icon's."""
    color: str | None = None
    condition: str = ""
    at: HudAnchor = "top_left"
    offset: tuple[int, int] = (0, 0)
    beside: bool = False
    size: int = 1
    width: int = 60
    decimals: int | None = None


class Option(Resolved):
    """What it does is one of the game's rules, on `Menu.NAME.chosen`."""

    text: str | Computed = ""
    detail: str | Computed = ""
    icon: str | Computed = ""
    price: str = ""
    allowed: str = ""
    """Its `if`."""
    condition: str = ""
    """That, and that its price can be paid."""


class Menu(Resolved):
    title: str | Computed = ""
    text: str | Computed = ""
    icon: str | Computed = ""
    currency: str = ""
    options: tuple[Option, ...] = ()
    pick: int = 0
    """How many of the options are drawn at random; 0 offers them all."""
    stay: bool = False
    leave: bool = True

    def played(self) -> dict[str, Any]:
        """What of it affects play, for a playtest's key. What its options do is among the rules."""
        options = [[option.allowed, option.condition] for option in self.options]
        return self.model_dump(exclude={"title", "text", "icon", "currency"}) | {"options": options}
