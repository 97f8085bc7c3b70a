"""Themes so dark that the hero stands out by its body, and is backlit if it must be."""
