"""Which of a model's clips is its walk, its attack and so on, going by the names that real models use."""

import re
from collections.abc import Sequence

from gamekiln.graph.suggest import match

_MOVING = "idle walk walking run running sprint"
_ROLES = {
    # The phrases that suggest the role, the best first; and the words that rule a clip out.
    "idle": (
        "idle, stand, standing, breathing, hover, flying, fly, float, survey",
        "jump sit lie crouch hit up fall to",
    ),
    "walk": ("walk, walking, walkcycle, move, moving, crawl, swim", "back backward backwards left right strafe jump"),
    "run": ("run, running, runcycle, sprint, jog, gallop", "back backward backwards left right strafe jump attack"),
    "jump": ("jump start, jump up, jump, jumping, leap, hop", "land landing end idle loop fall down attack"),
    "fall": ("fall, falling, jump idle, jump loop, air, airborne", "death die dead land landing attack back"),
    "attack": ("melee attack, attack, attacking, slash, swing, punch, bite, headbutt, kick", f"block ranged {_MOVING}"),
    "shoot": ("shoot, shooting, fire, firing, ranged attack, throw, spellcast, cast", _MOVING),
    "hurt": ("hurt, hit, damage, damaged, hitreact, gethit, pain, flinch", "block attack"),
    "die": ("die, death, dying, dead, defeat, defeated", "pose"),
    "active": ("active, activate, activated, open", ""),
}
ROLES = tuple(_ROLES)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")


def find_roles(clips: Sequence[str]) -> dict[str, str]:
    """A clip for each role that has one. A model's only clip, if its name says nothing, is its idle."""
    found = {}
    for role, (phrases, barred) in _ROLES.items():
        ranked = []
        for at, clip in enumerate(clips):
            words = [word.lower() for word in _WORD.findall(_own_name(clip))]
            for rank, phrase in enumerate(phrases.split(", ")):
                wanted = phrase.split()
                if set(wanted) <= set(words) and not (set(words) - set(wanted)) & set(barred.split()):
                    ranked.append((words != [role], rank, len(words), at))
        if ranked:
            found[role] = clips[min(ranked)[3]]
    return found or ({"idle": clips[0]} if len(clips) == 1 else {})


def find_clip(name: str, clips: Sequence[str]) -> str | None:
    """By its name, loosely spelled, or by what follows the armature's name in it."""
    short = {_own_name(clip): clip for clip in reversed(clips)}
    return match(name, clips) or short.get(match(name, short) or "")


def _own_name(clip: str) -> str:
    """Blender and FBX write `Armature|Walk`, and sometimes `Armature|Walk|BaseLayer`."""
    return next(
        (piece for piece in clip.split("|")[::-1] if piece.replace(" ", "") not in ("BaseLayer", "Layer0")), clip
    )
