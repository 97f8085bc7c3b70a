"""A game that declares everything that can be declared of the screen."""

FLAT = ["." * 70] * 16 + ["..P" + "." * 67, "#" * 70]


def fair():
    stock = [{"name": "gem", "text": "Gem", "price": 2}, {"name": "crown", "text": "Crown", "price": 90}]
    gifts = [{"text": f"Gift {n}", "if": f"{n} > 0", "do": f"set_var('gift', {n})"} for n in range(5)]
    wall = [*FLAT[:-3], *(row[:14] + "#" + row[15:] for row in FLAT[-3:])]
    levels = [
        {"name": "fair", "map": FLAT},
        {"name": "rooms", "camera": "rooms", "map": FLAT},
        {"name": "chase", "camera": {"mode": "scroll", "speed": 120}, "map": wall},
        {"name": "climb", "camera": {"mode": "scroll", "direction": "up"}, "map": ["." * 70] * 30 + FLAT},
        {"name": "fixed", "camera": {"mode": "fixed", "at": [20, 9]}, "map": FLAT},
        {
            "name": "ride",
            "camera": {"mode": "scroll", "direction": "left", "speed": 120, "edge": "carry"},
            "map": [row[::-1] for row in FLAT],
        },
    ]
    return {
        "name": "Fair",
        "genre": "platformer",
        "settings": {"level_select": "reached", "language": "de", "music": "none", "scenery": "flat"},
        "words": {"play": "Los geht’s, 100% {los, und zwar ganz schnell"},
        "hud": [
            "health",
            {"value": "vars.gold", "label": "Gold"},
            {"item": "gem", "max": 3, "label": "Gems", "beside": True},
            {"bar": "vars.gold", "max": 100, "icon": "Player"},
            {"hearts": "Player.current", "max": 5, "icon": "star", "at": "bottom_left"},
            {"show": "run_timer", "label": "Run", "decimals": 2},
            {"timer": "fuse", "label": "Fuse"},
            {"value": "vars.gold / 2", "label": "Half", "at": "bottom_right", "offset": [-20, 0]},
            {"label": "Rich", "if": "vars.gold >= 50", "at": "top", "size": 2},
            {"time": "90 - time", "at": "bottom"},
        ],
        "tables": {
            "stock": {"columns": {"text": "text", "price": "int"}, "rows": stock},
            "numbers": {"columns": {"n": "int"}, "rows": [{"n": n} for n in range(40)]},
        },
        "menus": {
            "shop": {
                "title": "Shop",
                "currency": "vars.gold",
                "stay": True,
                "options": [
                    {"table": "stock", "detail": "Shiny", "do": "add_item(row.name, 1)"},
                    {"text": "Rest {1}", "do": "open_menu('long')"},
                ],
            },
            "gifts": {"pick": 3, "options": gifts},
            "long": {"options": [{"table": "numbers", "text": {"value": "row.n"}, "do": "set_var('picked', row.n)"}]},
        },
        "entities": {"Player": {"components": {"PlayerInput": {}, "PlatformerMovement": {}, "Health": {}}}},
        "legend": {"#": "solid", "P": "Player"},
        "levels": levels + [{"map": [".P.", "###"]}] * (100 - len(levels)),
        "rules": [{"on": "Menu.shop.closed", "do": "add_var('left', 1)"}],
    }
