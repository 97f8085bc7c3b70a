"""Sprites, tiles, scenery and the pixel font."""
