"""What a task read and wrote when it last ran: one small file per task, replaced as soon as the task ends."""

import json
import zlib
from dataclasses import dataclass, field
from typing import Any

_HEADER = b"gamekiln record 1 "


@dataclass
class Record:
    inputs: dict[str, str] = field(default_factory=dict)
    """The digest of the answer to each question that the task asked."""
    outputs: dict[str, str] = field(default_factory=dict)
    """Digests by path under build/."""
    unfinished: str = ""
    """Why the task must run again whatever its inputs say."""
    half_written: dict[str, list[str]] = field(default_factory=dict)
    """Other contents that we may have left at each path, to tell our own files from the user's after a crash."""
    warnings: list[dict[str, Any]] = field(default_factory=list)
    why: list[str] = field(default_factory=list)
    seconds: float = 0
    slice_json: bytes = b"{}"
    """The part of the graph that it read, parsed only to say what has changed since."""

    @property
    def is_idle(self) -> bool:
        """The task had nothing of its own to do."""
        return not (self.outputs or any(question.startswith(("made:", "file:")) for question in self.inputs))

    def encode(self) -> bytes:
        fields = {name: value for name, value in vars(self).items() if name != "slice_json"}
        body = json.dumps(fields, separators=(",", ":")).encode() + b"\n" + self.slice_json
        return b"%s%08x\n%s" % (_HEADER, zlib.crc32(body), body)

    def written(self, path: str) -> list[str]:
        """Every digest that this task may have put at the path."""
        return [*self.half_written.get(path, ()), *([self.outputs[path]] if path in self.outputs else ())]


def decode(data: bytes) -> Record | None:
    """A damaged record, or one from another version, counts as none: the task then runs again."""
    header, _, body = data.partition(b"\n")
    if header != b"%s%08x" % (_HEADER, zlib.crc32(body)):
        return None
    fields, _, slice_json = body.partition(b"\n")
    try:
        return Record(**json.loads(fields.decode()), slice_json=slice_json)
    except (ValueError, TypeError):
        return None
