"""Gamekiln: a build system for small 2D games."""

__version__ = "0.1.0"
