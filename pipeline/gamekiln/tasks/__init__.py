"""The task graph, content keys and cache: the only package that imports doit."""
