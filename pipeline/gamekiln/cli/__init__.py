"""The gamekiln command."""
