"""Sprites: drawings kept as data, posed, coloured, traced and packed into sheets."""
