"""The materials that every level has."""

from typing import Any

PATTERNS = ("plain", "speckles", "blocks", "bricks", "planks", "tiles", "plates", "shingles", "strata", "ripples")
INVISIBLE = "invisible"

MATERIALS: dict[str, dict[str, Any]] = {
    "grass": {"color": "#9a6b45", "pattern": "strata", "top": "turf"},
    "turf": {"color": "#72b84a", "pattern": "speckles"},
    "earth": {"color": "#9a6b45", "pattern": "strata"},
    "path": {"color": "#cfae78", "pattern": "speckles"},
    "sand": {"color": "#e6cb8c", "pattern": "speckles"},
    "snow": {"color": "#8794a8", "pattern": "strata", "top": "powder"},
    "powder": {"color": "#eef4fb", "pattern": "speckles"},
    "ice": {"color": "#a9dcf0", "pattern": "ripples"},
    "rock": {"color": "#8e8f99", "pattern": "speckles"},
    "stone": {"color": "#b3aea6", "pattern": "blocks"},
    "slate": {"color": "#666b80", "pattern": "blocks"},
    "brick": {"color": "#bd6a50", "pattern": "bricks"},
    "plaster": {"color": "#eee0c4", "pattern": "speckles"},
    "tiles": {"color": "#cdbfa8", "pattern": "tiles"},
    "shingles": {"color": "#c4553f", "pattern": "shingles"},
    "wood": {"color": "#bd8a55", "pattern": "planks"},
    "timber": {"color": "#70492f"},
    "leaves": {"color": "#4a9c48"},
    "pine": {"color": "#2f7d55"},
    "cloth": {"color": "#b8323f"},
    "metal": {"color": "#9ba7b6", "pattern": "plates", "metal": 0.5},
    "iron": {"color": "#4b505c", "metal": 0.5},
    "gold": {"color": "#f5c242", "metal": 0.6},
    "glass": {"color": "#bfe4f5", "glass": 0.7},
    "water": {"color": "#3d9fdb", "pattern": "ripples", "glass": 0.25},
    "lava": {"color": "#ff6a1f", "pattern": "ripples", "glow": 0.8},
    "glow": {"color": "#ffe3a1", "glow": 1.0},
    INVISIBLE: {"color": "#ff00ff", "glass": 1.0},
}
