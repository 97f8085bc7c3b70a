"""Watch mode and its server."""
