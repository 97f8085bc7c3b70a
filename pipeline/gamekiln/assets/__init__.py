"""Readers and painters of art, sound and maps."""
