"""A small bubble shooter for tests."""

KINDS = {
    "Red": {},
    "Blue": {},
    "Green": {},
    "Wild": {"matches": "any"},
    "Stone": {"matches": "none"},
    "Bomb": {"blast": 1},
    "Bolt": {"clears_row": True},
    "Peg": {"holds": True},
    "Chick": {"goal": True, "points": 100},
}
LEGEND = dict(zip("RBG?#*!oC", KINDS, strict=True))
SHOOTER = {
    "name": "Pop",
    "genre": "bubbles",
    "settings": {"scenery": "flat", "music": "none"},
    "entities": KINDS,
    "legend": LEGEND,
}


def level(rows, opening="", **keys):
    """`rows` has / between them, and `opening` is in the legend's characters."""
    return {"map": rows.split("/"), "opening": [LEGEND[each] for each in opening], **keys}


def shooter(rows, opening="", **keys):
    return SHOOTER | {"level": level(rows, opening, **keys)}
