"""Reads the art that people already have: sheets, folders of frames, Aseprite exports, atlases and GIFs."""
