"""Tiles, props and backdrops: what a level looks like apart from its entities."""
