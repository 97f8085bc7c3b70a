"""Finds or fetches Godot and its web runtime. The code that fetches is imported only when something is missing."""

from gamekiln.engine.toolchain.godot import Godot, find_godot
from gamekiln.engine.toolchain.web_runtime import WebRuntime, find_web_runtime

__all__ = ["Godot", "WebRuntime", "find_godot", "find_web_runtime"]
