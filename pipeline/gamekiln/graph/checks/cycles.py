"""Finding the loops in a directed graph."""

from collections.abc import Collection, Hashable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def cycles(edges: Mapping[T, Collection[T]]) -> Iterator[list[T]]:
    """Loops that share no node, each starting at its earliest key and following the edges."""
    remaining = dict(edges)
    order = {node: at for at, node in enumerate(edges)}
    while True:
        try:
            TopologicalSorter(remaining).prepare()
        except CycleError as failure:
            loop: list[T] = failure.args[1][:0:-1]
        else:
            return
        first = loop.index(min(loop, key=order.__getitem__))
        yield loop[first:] + loop[:first]
        for node in loop:
            del remaining[node]
