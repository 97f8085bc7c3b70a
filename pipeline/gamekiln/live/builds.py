"""A pack as tabs play it under watch, and the difference between what a tab has and what it should have."""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from gamekiln.engine import layout
from gamekiln.engine.addon import FOLDER
from gamekiln.engine.imported import source_of
from gamekiln.engine.pack import patch_pack, read_pack, with_extras
from gamekiln.graph.model import Game
from gamekiln.web.export import build_id

Manifest = Mapping[str, str]
"""A checksum for each file of a pack."""

# The web engine is a release build, which says where an error happened only if it is asked to keep track.
_LIVE_SETTINGS = f"""
[autoload]
KilnLive="*res://{FOLDER}/live/live.gd"
[debug]
settings/gdscript/always_track_call_stacks=true
""".encode()
_NAMED = re.compile(rb"""["']res://([^"'\n]+)""")
_PRELOADED = re.compile(rb"preload\(\s*" + _NAMED.pattern)


@dataclass(frozen=True)
class Patch:
    pack: bytes
    checksums: dict[str, str | None]
    """The files in it. None marks one that it removes."""
    resources: list[str]
    """What those files stand for, as the engine names them."""
    audio_bytes: int


class Build:
    def __init__(self, pack: bytes, resolved_graph: bytes, saved_at: float) -> None:
        self.pack = pack
        self.id = build_id(pack)
        self.saved_at = saved_at
        self.files = read_pack(pack)
        self.manifest: Manifest = {path: f"{len(data):x}-{zlib.crc32(data):x}" for path, data in self.files.items()}
        self._resolved_graph = resolved_graph

    @cached_property
    def game(self) -> Game:
        return Game.model_validate_json(self._resolved_graph)

    def live_pack(self) -> bytes:
        """The pack with the code that swaps. It exists only in memory, so it cannot end up in an export."""
        return with_extras(self.pack, ["live"], {layout.SETTINGS: self.files[layout.SETTINGS] + _LIVE_SETTINGS})

    def reason_to_reload(self, have: Manifest) -> str:
        """Why a swap from `have` cannot be right, if it cannot."""
        changed = self._changed(have)
        if layout.SETTINGS in changed:
            return "the project's settings changed"
        if any(path.startswith(f"{FOLDER}/") for path in changed):
            return "Gamekiln's runtime changed"
        if not self._preloaded().isdisjoint(map(source_of, changed)):
            return "a file that a script preloads changed"
        return ""

    def patch(self, have: Manifest) -> Patch:
        changed = self._changed(have)
        written = {path: self.files[path] for path in changed if path in self.files}
        return Patch(
            pack=patch_pack(written, [path for path in changed if path not in written]),
            checksums={path: self.manifest.get(path) for path in changed},
            resources=sorted({layout.res(source_of(path)) for path in changed}),
            audio_bytes=sum(
                len(data) for path, data in written.items() if source_of(path).endswith(layout.AUDIO_SUFFIXES)
            ),
        )

    def _preloaded(self) -> set[str]:
        """A script keeps what it was compiled with, and that keeps what it refers to. Scripts are swapped in place."""
        scripts = (data for path, data in self.files.items() if path.endswith(".gd") and not path.startswith(FOLDER))
        waiting = {name.decode() for script in scripts for name in _PRELOADED.findall(script)}
        found: set[str] = set()
        while waiting:
            if (path := waiting.pop()) not in found and not path.endswith(".gd"):
                found.add(path)
                waiting |= {name.decode() for name in _NAMED.findall(self.files.get(path, b""))}
        return found

    def _changed(self, have: Manifest) -> list[str]:
        return sorted(path for path in {*have, *self.manifest} if have.get(path) != self.manifest.get(path))
