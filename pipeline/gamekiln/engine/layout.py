"""Where each thing is in the Godot project. Paths are relative to its top."""

from gamekiln.engine.addon import FOLDER
from gamekiln.system.bundled import kit_file
from gamekiln.system.files import portable

SETTINGS = "project.godot"
EXPORT_PRESETS = "export_presets.cfg"
KEPT_AS_IT_IS = ".glb.import"
"""The ending of a note that keeps the editor from importing a model, whose bytes the runtime reads."""
MAIN_SCENE = "main.tscn"
GAME_RULES = "rules.gd"
EXPRESSIONS = "expressions.gd"
ICON = "assets/ui/own/icon.png"
AUDIO_SUFFIXES = (".wav", ".ogg", ".mp3")


def res(path: str) -> str:
    return f"res://{path}"


def runtime_script(name: str) -> str:
    return f"{FOLDER}/runtime/{name}.gd"


def kit_script(kit: str, name: str) -> str:
    return f"{FOLDER}/kits/{kit}/{name}.gd"


def builtin_component(kit: str, file: str) -> str:
    return f"{FOLDER}/{kit_file(kit, f'components/{file}')}"


def asset(name: str) -> str:
    return f"assets/{name}"


def entity_scene(name: str) -> str:
    return f"entities/{portable(name)}.tscn"


def sprite_frames(name: str) -> str:
    return asset(f"sprites/{portable(name)}.tres")


def icon(entity: str) -> str:
    return asset(f"ui/icons/{portable(entity)}.png")


def tile_set(key: str) -> str:
    return asset(f"tiles/{key}.tres")


def level_scene(name: str) -> str:
    return f"levels/{name}.tscn"


def level_rules(name: str) -> str:
    return f"levels/{name}.gd"


def autoloads(kit: str) -> dict[str, str]:
    scripts = {
        "GameState": runtime_script("game_state"),
        "World": kit_script(kit, "world"),
        "Game": runtime_script("game"),
    }
    return {name: "*" + res(script) for name, script in scripts.items()}
