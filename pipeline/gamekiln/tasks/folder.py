"""A game folder as the tasks see it: their records, and the answers to the questions that make up their keys."""

import json
import os
import re
import unicodedata
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from gamekiln.system.atomic import put_atomic
from gamekiln.system.files import ABSENT, CHECKS, digest, kind_of, name_behind, names_in, portable
from gamekiln.tasks import code
from gamekiln.tasks.stamps import Stamps

_HEADER = b"gamekiln record 1 "
STATE = ".state"
PLAN = f"{STATE}/plan.json"
"""Written by `validate`: for each stage, its parts and the digest of each one's slice of the graph."""
SLICES = f"{STATE}/slices.json"
GENERATED = f"{STATE}/generated.json"
"""Written by `validate`: what the game's generators returned."""

CHECK = "check"
"""The one stage whose parts are files and no part of the graph, so that editing one reruns nothing else."""

Plan = dict[str, dict[str, str]]


@dataclass
class Record:
    """What a task read and wrote when it last ran: one small file per task, replaced as soon as the task ends."""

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


def _decode_record(data: bytes) -> Record | None:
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


def task_id(stage: str, part: str) -> str:
    return f"{stage}:{part}" if part else stage


def is_shared(question: str) -> bool:
    """Whether its answer is the same for every game."""
    return question.startswith(("code:", "library:", "tool:"))


def tree_digest(digests: Mapping[str, str]) -> str:
    return digest("\n".join(f"{path} {found}" for path, found in sorted(digests.items())).encode())


class GameFolder:
    """Lives for one run. `shared` holds the answers that are the same for every game in that run."""

    def __init__(self, root: Path, shared: dict[str, str] | None = None) -> None:
        self.root = root
        self.build = os.path.join(root, "build")
        self.shared = {} if shared is None else shared
        self.stamps = Stamps(f"{self.build}/{STATE}/stamps")
        self.preview: tuple[Plan, dict[str, Any]] | None = None
        """The plan and slices that `validate` would write now, for commands that only look."""
        self._records: dict[str, Record | None] = {}
        self._decoded: dict[str, tuple[bytes, Record | None]] = {}
        self._trusted: dict[str, tuple[str, dict[str, Any]]] = {}
        self._checks: tuple[list[str], dict[str, str]] = [], {}

    def __reduce__(self) -> tuple[Any, ...]:
        return GameFolder, (self.root, self.shared)

    def refresh(self) -> None:
        """Forget what another task, or another process, may have changed."""
        self._records.clear()

    def record(self, stage: str, part: str = "") -> Record | None:
        name = task_id(stage, part)
        if name not in self._records:
            data = self.read_built(self.record_path(stage, part)) or b""
            if name not in self._decoded or self._decoded[name][0] != data:
                self._decoded[name] = data, _decode_record(data)
            self._records[name] = self._decoded[name][1]
        return self._records[name]

    def save_record(self, stage: str, part: str, record: Record) -> None:
        name, data = task_id(stage, part), record.encode()
        put_atomic(f"{self.build}/{self.record_path(stage, part)}", data)
        self._records[name], self._decoded[name] = record, (data, record)

    def drop_record(self, stage: str, part: str) -> None:
        Path(self.build, self.record_path(stage, part)).unlink(missing_ok=True)
        self._records[task_id(stage, part)] = None

    def recorded_parts(self, stage: str) -> list[str]:
        files = names_in(f"{self.build}/{STATE}/{stage}", (".part",))
        return [name_behind(name.removesuffix(".part")) for name in files]

    def parts(self, stage: str) -> list[str]:
        return [part for part in self._planned(stage) if part]

    def check_files(self) -> dict[str, str]:
        """Each check's path, by its name: the file's, less what a task's name or a path under build/ cannot hold."""
        files = names_in(f"{self.root}/{CHECKS}", (".json",))
        if files != self._checks[0]:
            found: dict[str, str] = {}
            for file in files:
                if not (file.endswith(".schema.json") or os.path.isdir(f"{self.root}/{CHECKS}/{file}")):
                    name = re.sub(r"[:=*\\\x00-\x1f\ud800-\udfff]", "_", unicodedata.normalize("NFC", file[:-5]))
                    while name in found:
                        name += "_"
                    found[name] = f"{CHECKS}/{file}"
            self._checks = files, found
        return self._checks[1]

    def _planned(self, stage: str) -> dict[str, str]:
        return self.check_files() if stage == CHECK else self.plan().get(stage, {})

    def plan(self) -> Plan:
        return self.preview[0] if self.preview else self._trusted_json(PLAN)

    def slice(self, stage: str, part: str) -> dict[str, Any]:
        slices = self.preview[1] if self.preview else self._trusted_json(SLICES)
        found: dict[str, Any] = slices.get(stage, {}).get(part, {})
        return found

    def outputs(self, stage: str) -> dict[str, str]:
        """Digests of what the stage's present tasks have made, by path under build/."""
        made: dict[str, str] = {}
        for part in [*self.parts(stage), ""]:
            if record := self.record(stage, part):
                made |= record.outputs
        return made

    def present(self, paths: Iterable[str]) -> dict[str, str]:
        """Digests of those paths under build/ at which there is anything. A missing folder is looked for once."""
        has_folder = cache(lambda folder: os.path.isdir(f"{self.build}/{folder}"))
        return {
            path: self.stamps.digest(f"{self.build}/{path}")
            for path in paths
            if has_folder(path.rpartition("/")[0]) and os.path.lexists(f"{self.build}/{path}")
        }

    def read_built(self, path: str) -> bytes | None:
        try:
            with open(f"{self.build}/{path}", "rb", buffering=0) as stream:
                return stream.readall()
        except OSError:
            return None

    def built_fields(self, path: str, names: list[str]) -> dict[str, Any]:
        """Some fields of a JSON output, for a task that the rest of the file must not make stale."""
        try:
            content = json.loads(self.read_built(path) or b"")
            return {name: content.get(name) for name in names}
        except (ValueError, AttributeError):
            return {}

    def answer(self, question: str) -> str:
        kind, _, subject = question.partition(":")
        match kind:
            case "file":
                return self.stamps.digest(os.path.join(self.root, subject))
            case "kind":
                return kind_of(os.path.join(self.root, subject))
            case "names":
                folder, _, suffixes = subject.rpartition("/*")
                return "/".join(names_in(os.path.join(self.root, folder), tuple(suffixes.split("|"))))
            case "built":
                return self.stamps.digest(f"{self.build}/{subject}")
            case "fields":
                names, _, path = subject.partition(":")
                return digest(json.dumps(self.built_fields(path, names.split(","))).encode())
            case "made":
                return tree_digest(self.outputs(subject))
            case "graph":
                stage, _, part = subject.partition(":")
                return self._planned(stage).get(part, ABSENT)
        if question not in self.shared:
            self.shared[question] = self._shared_answer(kind, subject)
        return self.shared[question]

    def _shared_answer(self, kind: str, subject: str) -> str:
        match kind:
            case "code":
                return code.stage_digest(subject, self.stamps)
            case "library":
                return code.addon_digest(subject, self.stamps)
            case "tool":
                from gamekiln.tasks.tool_versions import installed_version

                return installed_version(subject, self.build)
        return ABSENT

    def _trusted_json(self, path: str) -> dict[str, Any]:
        """What `validate` wrote at the path, read again only when its record names another digest."""
        record = self.record("validate")
        if record is None or path not in record.outputs:
            return {}
        if path not in self._trusted or self._trusted[path][0] != record.outputs[path]:
            data = self.read_built(path)
            if data is None or digest(data) != record.outputs[path]:
                return {}
            self._trusted[path] = record.outputs[path], json.loads(data)
        return self._trusted[path][1]

    @staticmethod
    def record_path(stage: str, part: str) -> str:
        return f"{STATE}/{stage}/{portable(part)}.part" if part else f"{STATE}/{stage}.task"
