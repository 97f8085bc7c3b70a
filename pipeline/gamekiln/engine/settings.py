"""project.godot and export_presets.cfg, laid out as the editor saves them, so that opening them changes nothing."""

from collections.abc import Collection, Mapping

from gamekiln.engine import layout
from gamekiln.engine.text import Value, assignments, strings
from gamekiln.graph.model import Game
from gamekiln.system.files import Outputs

Sections = Mapping[str, Mapping[str, Value]]

_EDITOR_HEADER = """\
; Engine configuration file.
; It's best edited using the editor UI and not directly,
; since the parameters that go here are not all obvious.
;
; Format:
;   [section] ; section goes between []
;   param=value ; assign values to parameters

config_version=5

"""
_DEFAULT_VIEWPORT = (1152, 648)
_NEAREST = 0
_KEEP = b'[remap]\n\nimporter="keep"\n'
_UNKNOWN_TO_THE_EDITOR = (".layout", ".rig")


def project_settings(game: Game) -> bytes:
    """Only what cannot change in a running game is here. The rest is in main.tscn, which `watch` can swap."""
    width, height = (
        None if size == default else size
        for size, default in zip(game.settings.viewport, _DEFAULT_VIEWPORT, strict=True)
    )
    sections: Sections = {
        "application": {
            "config/name": game.name,
            "run/main_scene": layout.res(layout.MAIN_SCENE),
            "config/features": strings(["4.6"]),
            "boot_splash/show_image": False,
            "config/icon": layout.res(layout.ICON) if game.skin.icon else None,
        },
        "autoload": layout.autoloads(game.kit),
        "display": {
            "window/size/viewport_width": width,
            "window/size/viewport_height": height,
            "window/stretch/mode": "viewport",
            "window/stretch/aspect": "expand",
        },
        "rendering": {
            "textures/canvas_textures/default_texture_filter": _NEAREST,
            "renderer/rendering_method": "gl_compatibility",
            "renderer/rendering_method.mobile": "gl_compatibility",
        },
    }
    return (_EDITOR_HEADER + _config(sections)).encode()


def editor_files(assets: Collection[str]) -> Outputs:
    """Without these the editor's export would lack the assets that the runtime opens as plain files."""
    notes = (f"{layout.asset(name)}.import" for name in assets)
    plain = [f"*{end}" for end in _UNKNOWN_TO_THE_EDITOR if any(name.endswith(end) for name in assets)]
    kept = {path: _KEEP for path in notes if path.endswith(layout.KEPT_AS_IT_IS)}
    return kept | {layout.EXPORT_PRESETS: _export_presets(", ".join(plain))}


def _export_presets(included: str) -> bytes:
    sections: dict[str, Mapping[str, Value]] = {}
    targets: dict[str, Mapping[str, Value]] = {
        "Web": {"variant/thread_support": False, "html/canvas_resize_policy": 2},
        "Linux": {"binary_format/embed_pck": True},
        "Windows Desktop": {"binary_format/embed_pck": True},
    }
    for index, (platform, options) in enumerate(targets.items()):
        sections[f"preset.{index}"] = {
            "name": platform,
            "platform": platform,
            "runnable": True,
            "export_filter": "all_resources",
            "include_filter": included,
            "exclude_filter": "",
            "export_path": "",
        }
        sections[f"preset.{index}.options"] = options
    return _config(sections).encode()


def _config(sections: Sections) -> str:
    return "\n".join(f"[{name}]\n\n{assignments(values, '=')}" for name, values in sections.items())
