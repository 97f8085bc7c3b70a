"""Sprites from an image model, asked for once and kept as sources."""
