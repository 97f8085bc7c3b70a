"""How large a game may be. Each limit is far above real use, and input beyond it is refused before any work."""

GRAPH_BYTES = 8 * 2**20
WHOLE_GRAPH_BYTES = 32 * 2**20
"""The included files and the levels' files together."""
INCLUDES = 100
SCRIPT_BYTES = 2**20
JSON_DEPTH = 64
JSON_VALUES = 300_000
"""In any JSON file but an editor's map or a replay, which have limits of their own."""
JSON_GROUPS = 2_000_000
"""Lists and objects, which take far more memory than numbers."""
ENTITIES = 500
LOOKS = 500
LEVELS = 200
SOUNDS = 200
TERRAIN_KINDS = 64
TABLES = 200
COLUMNS = 200
CELLS = 200_000
"""In one table, with defaults filled in."""
VARIABLES = 200
INPUT_ACTIONS = 40
KEYS_PER_ACTION = 8
HUD = 100
MENUS = 200
OPTIONS = 200
"""In one menu."""
RULES = 2000
ACTIONS_PER_RULE = 200
MAP_SIDE = 8192
MAP_CELLS = 4096 * 512
PLACEMENTS = 20_000
EXPRESSION_CHARACTERS = 4000
EXPRESSION_DEPTH = 40
DIAGNOSTICS = 200
