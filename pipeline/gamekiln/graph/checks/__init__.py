"""Checks on a resolved game that need more than one part of it."""
