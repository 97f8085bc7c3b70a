"""Which picture each thing in a deckbuilder gets. The view asks for them by these keys, such as `card/strike`."""

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gamekiln.assets.art.emblems.drawings import drawing, figures, named, things, tint_in, vocabulary, words_in
from gamekiln.assets.art.emblems.request import Emblem, Pattern, Style
from gamekiln.graph.model import Game, Level, Sound
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.source import GraphSource
from gamekiln.graph.suggest import closest, match, quote
from gamekiln.kits.board.cards.columns import title_of
from gamekiln.kits.board.cards.shown import SOUNDS

Row = Mapping[str, Any]

CARD, PICTURE = (92, 126), (82, 62)
VIEWPORT = (1280, 720)
"""Unless the graph gives one. Cards need more room than sprites do."""
_EVENT, _FLOOR = (132, 104), (512, 200)
_OWN_FIGURE = 96
_TYPES: dict[str, tuple[str, Pattern]] = {
    "attack": ("#c8404c", "streaks"),
    "skill": ("#3c78c8", "rings"),
    "power": ("#9454d4", "rays"),
    "curse": ("#564668", "drips"),
}
_METALS = {"uncommon": "#48c4dc", "rare": "#ffc23c", "special": "#c88ce0"}
_PLAIN_METAL = "#9aa2bc"
_ICONS = {
    14: {"health": "heart", "gold": "coin"},
    9: {"price": "coin"},
    17: {"deck": "cards", "map": "scroll", "exhausted": "flame"},
    21: {
        "intent/attack": "sword",
        "intent/block": "shield",
        "intent/buff": "up",
        "intent/debuff": "down",
        "intent/heal": "heart",
        "intent/summon": "flag",
        "intent/unknown": "question",
        "remove": "discard",
        "room/fight": "swords",
        "room/elite": "skull",
        "room/event": "question",
        "room/shop": "bag",
        "room/rest": "campfire",
        "room/treasure": "chest",
    },
    42: {"choice/heal": "heart", "choice/upgrade": "hammer", "room/boss": "boss"},
}
_UNKNOWN = {
    "attack": ("sword", "axe", "dagger", "hammer", "spear", "slash", "claw", "burst", "fist", "bow"),
    "skill": ("scroll", "wind", "eye", "book", "feather", "wand", "hourglass"),
    "power": ("sun", "star", "orb", "crown", "flag", "moon"),
    "curse": ("skull", "chain", "swirl", "mask"),
    "relics": ("amulet", "ring", "gem", "orb", "crown", "key", "bell", "lantern", "book", "mask"),
    "potions": ("potion", "vial", "beaker"),
    "enemies": ("slime", "goblin", "skeleton", "bat", "spider", "wolf", "mushroom", "ghost", "cultist", "snake"),
    "events": ("question",),
}
_CALLINGS = ("knight", "wizard", "witch", "rogue", "merchant", "cultist")
"""A goblin archer is a goblin."""
_HUES = ("#e8453c", "#ff9a2f", "#ffd23c", "#6cd04a", "#35d0c0", "#4a96f5", "#a866ee", "#ff7fbd")
_FILE = re.compile(r"[/\\]|\.\w{2,8}$")
_DRAWN = ("cards", "statuses", "relics", "potions", "enemies", "events")


def with_looks(game: Game, source: GraphSource, context: Context) -> Game:
    """Checks each `art`, and adds the genre's sounds and viewport. `own["art_files"]` has the files that were named."""
    asked: list[tuple[str, Path, str]] = [
        (
            f"hero/{level.name}",
            ("levels", at, "hero") if source.levels else ("level", "hero"),
            level.own["looks"]["hero"],
        )
        for at, level in enumerate(game.levels)
    ]
    for table in _DRAWN:
        rows = enumerate(game.tables[table].rows)
        asked += [(f"{table}/{row['name']}", ("tables", table, "rows", at, "art"), row["art"]) for at, row in rows]
    files = {key: file for key, path, art in asked if art and (file := _check(key, art, path, game, context))}
    given = isinstance(source.settings, dict) and match("viewport", source.settings)
    settings = game.settings if given else game.settings.model_copy(update={"viewport": VIEWPORT})
    sounds = dict(sorted(({name: Sound(parameters=each) for name, each in SOUNDS.items()} | game.sounds).items()))
    return game.model_copy(update={"own": game.own | {"art_files": files}, "settings": settings, "sounds": sounds})


def _check(key: str, art: str, path: Path, game: Game, context: Context) -> str | None:
    if _FILE.search(art):
        if file := context.existing_file(art, path):
            with context.blaming(path):
                context.media.picture_facts(file, context.files)
        return file
    if not words_in(art) and not (key.startswith(("hero/", "enemies/")) and _is_entity(art, game)):
        near = closest(art, sorted(vocabulary()))
        hint = f"did you mean {quote(near)}?" if near else "name a picture's file, or see `gamekiln sprites emblems`"
        context.report.warning("W_LOOK", path, f"there is no drawing of {quote(art)}, so another is used", hint)
    return None


def _is_entity(art: str, game: Game) -> bool:
    return art in game.entities and game.entities[art].sprite is not None


class Looks:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.groups: dict[str, dict[str, Emblem]] = {}
        """By the task that paints them, and then by key."""
        self.entities: dict[str, dict[str, Any]] = {}
        """The fighters that wear an entity's sprite."""
        self._add_furniture()
        self._add_cards()
        self._add_items()
        for level in game.levels:
            self._add_level(level)
        for row in self._rows("enemies"):
            self._add_fighter(f"enemy/{row['name']}", "enemies", row, row["size"])

    def pictures(self) -> dict[str, Emblem]:
        return {key: each for group in self.groups.values() for key, each in group.items()}

    def villain(self) -> str | None:
        """The key of the last boss's figure."""
        bosses = [row for row in self._rows("encounters") if row["kind"] == "boss"]
        if not bosses:
            return None
        health = {row["name"]: row["health"] for row in self._rows("enemies")}
        return f"enemy/{max(max(bosses, key=lambda row: row['act'])['enemies'], key=health.__getitem__)}"

    def showcase(self) -> list[str]:
        """Five cards for the title screen and the cover: the rarest of each type in turn."""
        order = ("rare", "uncommon", "common", "starter", "special")
        ranked = sorted(self._rows("cards"), key=lambda row: order.index(row["rarity"]))
        by_type = {kind: [row["name"] for row in ranked if row["type"] == kind] for kind in _TYPES}
        turns = ("attack", "skill", "power", "skill", "attack", *(row["type"] for row in ranked))
        return [by_type[kind].pop(0) for kind in turns if by_type[kind] and kind != "curse"][:5]

    def _rows(self, table: str) -> Sequence[Row]:
        return self.game.tables[table].rows

    def _add(self, group: str, key: str, style: Style, size: int | tuple[int, int], **more: Any) -> None:
        sides = (size, size) if isinstance(size, int) else size
        palette = self.game.settings.pixel_palette
        self.groups.setdefault(group, {})[key] = Emblem(style=style, size=sides, palette=palette, **more)

    def _add_furniture(self) -> None:
        for size, icons in _ICONS.items():
            for key, subject in icons.items():
                self._add("table", key, "icon", size, subject=subject)
        self._add("table", "block", "icon", 17, subject="buckler")
        self._add("table", "broken", "icon", 21, subject="vulnerable", color="#6aa8f4")
        self._add("table", "cost", "gem", 21, color="#2c8ce0")
        self._add("table", "energy", "gem", 40, color="#2c8ce0")
        self._add("table", "back", "back", (28, 38), color="#4c58b8", ground=_METALS["rare"])
        self._add("table", "chart", "chart", (256, 192), ground="#6a4630")
        self._add("table", "merchant", "figure", figures()["merchant"].height, subject="merchant")
        self._add("table", "campfire", "figure", 46, subject="hearth")
        self._add("table", "treasure", "icon", 56, subject="chest")

    def _add_cards(self) -> None:
        taken: set[tuple[Any, ...]] = set()
        for row in self._rows("cards"):
            (color, pattern), metal = _TYPES[row["type"]], _METALS.get(row["rarity"], _PLAIN_METAL)
            self._add("table", f"frame/{row['type']}/{row['rarity']}", "frame", CARD, color=color, ground=metal)
            self._add("table", f"ribbon/{row['rarity']}", "ribbon", (CARD[0], 18), color=metal)
            chosen = self._choose("cards", row, _UNKNOWN[row["type"]])
            # Two cards must not look alike by chance.
            if tuple(chosen.values()) in taken and not (row["art"] or _color(row)):
                chosen["color"] = _pick(row["name"], _HUES)
            taken.add(tuple(chosen.values()))
            self._add("faces", f"card/{row['name']}", "scene", PICTURE, ground=color, pattern=pattern, **chosen)

    def _add_items(self) -> None:
        for row in self._rows("statuses"):
            chosen = self._choose("statuses", row, ("down" if row["harmful"] else "up",))
            self._add("icons", f"status/{row['name']}", "icon", 14, **chosen | {"behind": ""})
        for row in self._rows("relics"):
            chosen = self._choose("relics", row, _UNKNOWN["relics"], by_effect=False)
            self._add("icons", f"relic/{row['name']}", "icon", 19, **chosen | {"behind": ""})
        for row in self._rows("potions"):
            chosen = self._choose("potions", row, _UNKNOWN["potions"])
            if not row["art"] and chosen["subject"] not in _UNKNOWN["potions"]:
                chosen["color"] = chosen["color"] or drawing(chosen["subject"]).color
                chosen["subject"] = _pick(row["name"], _UNKNOWN["potions"])
            elif chosen.get("behind"):
                chosen["color"] = chosen["color"] or drawing(chosen["behind"]).color
            self._add("icons", f"potion/{row['name']}", "icon", 19, **chosen | {"behind": ""})
        for row in self._rows("events"):
            chosen = self._choose("events", row, _UNKNOWN["events"])
            self._add("events", f"event/{row['name']}", "scene", _EVENT, ground="#5868c0", pattern="rays", **chosen)

    def _add_level(self, level: Level) -> None:
        looks = level.own["looks"]
        row = {"name": level.name, "art": looks["hero"] or "knight", "color": looks["color"]}
        self._add_fighter(f"hero/{level.name}", "hero", row, 1)
        chosen = self._choose("hero", row, ("knight",)) | {"behind": ""}
        self._add("table", f"token/{level.name}", "icon", 32, **chosen)
        self._add(f"floor.{level.theme}", f"floor/{level.name}", "floor", _FLOOR, subject=level.theme)

    def _add_fighter(self, key: str, table: str, row: Row, size: float) -> None:
        if _is_entity(row["art"], self.game):
            width, height = map(float, self.game.entities[row["art"]].shape.size)
            self.entities[key] = {"entity": row["art"], "size": float(size), "width": width, "height": height}
            return
        chosen = self._choose(table, row, _UNKNOWN.get(table, ("knight",)), by_effect=False) | {"behind": ""}
        side = round(size * (_OWN_FIGURE if "file" in chosen else drawing(chosen["subject"]).height or 60))
        # A task's name is a file's too, which a row's name may not be fit for.
        group = f"figure.{chosen.get('subject', 'own')}"
        self._add(group, key, "figure", (side * 3 // 2, side), mirrored=table == "enemies", **chosen)

    def _choose(self, table: str, row: Row, otherwise: Sequence[str], by_effect: bool = True) -> dict[str, Any]:
        """By its art, its title or its name, else by what it does. The last word names the subject."""
        if file := self.game.own["art_files"].get(f"{table}/{row['name']}"):
            return {"file": file, "color": _color(row)}
        among = (figures(), things()) if table in ("hero", "enemies") else (things(), figures())
        texts = [row["art"], title_of(dict(row)), row["name"], *(_effect_words(row) if by_effect else ())]
        text = next((each for each in texts if named(each, *among)), "")
        found = named(text, *among) or [_pick(row["name"], otherwise)]
        if table in ("hero", "enemies"):
            found.sort(key=lambda name: (name in figures(), name != "elemental", name not in _CALLINGS))
        elif not row["art"]:
            found = [name for name in found if name not in ("up", "down")] or found
        tint = tint_in(row["art"] or f"{text} {title_of(dict(row))}", but=drawing(found[-1]).words)
        return {"subject": found[-1], "behind": found[-2] if found[1:] else "", "color": _color(row) or tint}


def _effect_words(row: Row) -> Iterator[str]:
    """An attack keeps to weapons."""
    if row.get("type") != "attack":
        yield from (action.replace("_", " ") for action in row.get("do") or ())


def _color(row: Row) -> str | None:
    color: str | None = row["color"]
    return color[:7] if color and color[7:] != "00" else None


def _pick(name: str, among: Sequence[str]) -> str:
    return among[zlib.crc32(name.encode(errors="replace")) % len(among)]
