"""Places in a graph: tuples inside the program, and text such as `rules[0].do[1]` in diagnostics."""

Path = tuple[str | int, ...]


def spell(path: Path) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).removeprefix(".")


def is_within(path: str, outer: str) -> bool:
    return path.startswith(outer) and path[len(outer) : len(outer) + 1] in ("", ".", "[")
