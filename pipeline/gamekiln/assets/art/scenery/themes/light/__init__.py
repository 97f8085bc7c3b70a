"""Themes so light that the hero stands out by its outline."""
