"""Watch mode, its server and the studio."""
