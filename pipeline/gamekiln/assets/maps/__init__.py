"""Levels from elsewhere: generators, Tiled and LDtk."""
