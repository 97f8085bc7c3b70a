"""Changing a game with words."""
