"""Python files of a game that run at build time. Scripts import `level` and `sprite`; the rest runs them."""
