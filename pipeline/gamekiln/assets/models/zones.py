"""Hit zones from the names of bones."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

import numpy as np

from gamekiln.assets.models.model import Ints, ModelError
from gamekiln.assets.models.reader import Warn
from gamekiln.assets.models.request import DEFAULT_ZONE, Settings
from gamekiln.assets.models.rig import Rig
from gamekiln.generators.model import MAX_ZONES
from gamekiln.graph.suggest import did_you_mean, quote
from gamekiln.graph.text import composed

Zones = tuple[list[str], Ints]
"""Their names, and for each triangle its place among them."""


def matching(pattern: str, names: Sequence[str]) -> list[int]:
    """`*` and `?` are wildcards, letter case does not matter, and a bracket is only a bracket."""
    plain = composed(pattern).casefold().replace("[", "[[]")
    return [index for index, name in enumerate(names) if fnmatchcase(name.casefold(), plain)]


def by_bones(rig: Rig, settings: Settings, label: str, warn: Warn) -> Zones:
    given = settings.options.zones
    patterns = dict(rig.model.zones.items() if given is None else given)
    bones = [rig.nodes[index].name for index in rig.bones]
    of_node = np.full(len(rig.nodes), -1)
    for place, (zone, wanted) in enumerate(patterns.items()):
        for at, pattern in enumerate(wanted):
            if not (found := matching(pattern, bones)) and given:
                message = f"no bone of {label} is named like {quote(pattern)}"
                raise settings.fault(("zones", zone, at), message, did_you_mean(pattern.strip("*"), bones))
            of_node[[rig.bones[index] for index in found if of_node[rig.bones[index]] < 0]] = place
    names, zones = list(patterns), of_node[rig.owners]
    for place, zone in enumerate(names):
        if given and not (zones == place).any():
            hint = "its bones weigh most on none, or an earlier zone has them; see gamekiln models preview"
            warn(ModelError(f"the zone {quote(zone)} of {label} has no triangles", hint))
    if (zones < 0).any():
        names += [] if DEFAULT_ZONE in names else [DEFAULT_ZONE]
        zones[zones < 0] = names.index(DEFAULT_ZONE)
    if len(names) > MAX_ZONES:
        message = f"{label} has {len(names)} zones, counting {quote(DEFAULT_ZONE)}; the limit is {MAX_ZONES}"
        raise settings.fault(("zones",), message, "join some of them")
    return names, zones
