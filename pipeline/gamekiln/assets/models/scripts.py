"""Runs a model's generator, and checks what needs no mesh. Validation does this at each save, so it loads no numpy."""

from collections.abc import Mapping
from typing import Any

from gamekiln.generators.order import GeneratorError
from gamekiln.generators.results import ModelAdditions
from gamekiln.generators.runner import Runner
from gamekiln.graph.model import Generator
from gamekiln.graph.suggest import fold, quote
from gamekiln.system.files import Files


def run_generator(
    generator: Generator, body: Mapping[str, Any], files: Files, runner: Runner, has_zones: bool
) -> ModelAdditions:
    """`has_zones` is whether the author has also given zones by bone name."""
    result = runner.run(generator, ModelAdditions, files, body)
    if result.zones and has_zones:
        hint = 'remove "zones" from the .bake.json or the graph, or return no Zones here'
        raise GeneratorError("the model gets zones both from bone names and from here", hint, result.zones[0].origin)
    if len(result.zones) > 1:
        raise GeneratorError("the script returns Zones twice", "put all the zones in one", result.zones[1].origin)
    taken, bones = {fold(name): name for name in body["clips"]}, {name for name, *_ in body["bones"]}
    for layer in result.layers:
        if fold(layer.name) in taken:
            message = f"the name {quote(layer.name)} is already taken, by the clip {quote(taken[fold(layer.name)])}"
            raise GeneratorError(message, "give this clip another name", layer.origin)
        taken[fold(layer.name)] = layer.name
        if not bones.issuperset(bone for bone, _ in layer.bones):
            raise GeneratorError("this clip has an unknown bone", "leave names that start with _ alone", layer.origin)
    return result
