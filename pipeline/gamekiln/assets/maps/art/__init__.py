"""A map's own art, for `"look": "map"`."""
