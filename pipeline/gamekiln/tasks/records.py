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


def decode(data: bytes) -> Record | None:
    """A damaged record, or one from another version, counts as none: the task then runs again."""
    header, _, body = data.partition(b"\n")
    if header != b"%s%08x" % (_HEADER, zlib.crc32(body)):
        return None
    fields, _, slice_json = body.partition(b"\n")
    try:
        values = json.loads(fields.decode())
        values.pop("half_written", None)  # An earlier version's record still says which files are ours.
        return Record(**values, slice_json=slice_json)
    except (ValueError, TypeError, AttributeError):
        return None
