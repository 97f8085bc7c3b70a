"""Python files of a game that run at build time. Scripts import `level`, `level3d` and `sprite`; the rest runs them."""
