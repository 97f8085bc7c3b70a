"""Finds the engine's web build: installed export templates, then an earlier download, then a new one."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gamekiln.engine.toolchain import home
from gamekiln.engine.toolchain.home import FILES, TEMPLATE, Fetched, Notes, UnavailableError, read_template
from gamekiln.system.atomic import write_atomic
from gamekiln.system.files import digest
from gamekiln.system.terminal import Progress, no_progress

_RECEIPT = "receipt.json"
_SPARE = "spare.zip"


class WebRuntime(NamedTuple):
    files: dict[str, Path]
    digest: str
    origin: str
    hashes: dict[str, str]
    version: str
    """Godot's, such as `4.6` or `4.6.3`."""
    notice: str = ""


def find_web_runtime(progress: Progress = no_progress, notes: Notes | None = None) -> WebRuntime:
    reasons: list[str] = []
    found = present_web_runtime(reasons.append)
    source = "npm" if found and found.files[FILES[0]].parent == home.place("web-npm") else ""
    if home.leave_fallback("web", source, lambda: _return_to_official(progress), progress):
        found = present_web_runtime(lambda _: None)
    if notes:
        for reason in reasons:
            notes(reason)
    return found or _fetch(progress, reasons)


def present_web_runtime(notes: Notes) -> WebRuntime | None:
    """The runtime, if it can be had without the network."""
    for template in _installed_templates():
        try:
            return _from_installed(template)
        except UnavailableError as error:
            notes(f"passed over {template}: {error.message}")
    for source in home.allowed_sources("official", "npm"):
        if found := _stored(f"web-{source}"):
            return found
    return None


def _installed_templates() -> Iterator[Path]:
    # Godot's own rules for its folder, which are not quite those of platformdirs.
    if sys.platform == "win32":
        data = os.path.join(os.environ.get("APPDATA") or "~/AppData/Roaming", "Godot")
    elif sys.platform == "darwin":
        data = "~/Library/Application Support/Godot"
    else:
        data = os.path.join(os.environ.get("XDG_DATA_HOME") or "~/.local/share", "godot")
    folder = Path(os.path.expanduser(data), "export_templates")
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        return
    versions = [match for name in names if (match := re.match(r"4\.(\d+)(?:\.(\d+))?\.stable", name))]
    # Nearest to 4.6 first, and of those the latest patch.
    for match in sorted(versions, key=lambda match: (int(match[1]), -int(match[2] or 0))):
        if int(match[1]) >= 6 and (template := folder / match.string / TEMPLATE).is_file():
            yield template


def _from_installed(template: Path) -> WebRuntime:
    name = "web-templates-" + digest(os.fsencode(f"{template} {_stamp(template)}"))[:12]
    if found := _stored(name):
        return found
    with home.locked("web", no_progress):
        try:
            archive = template.read_bytes()
        except OSError as error:
            raise UnavailableError(f"it cannot be read: {error.strerror}") from None
        origin, version = f"the export template {template}", _version_in(template.parent.name)
        return _stored(name) or _store(name, Fetched(read_template(archive), origin, version))


def _version_in(text: str) -> str:
    return "".join(re.findall(r"(?<![\d.])4\.\d+(?:\.[1-9]\d*)?", text)[-1:])


def _stamp(path: Path) -> list[int]:
    # No change time: builds make hard links to these files, and each new link moves it.
    try:
        status = path.stat()
    except OSError:
        return []
    return [status.st_size, status.st_mtime_ns]


def _stored(name: str) -> WebRuntime | None:
    folder = home.place(name)
    receipt = home.read_record(folder / _RECEIPT)
    try:
        hashes = {file: str(receipt["hashes"][file]) for file in FILES}
        if touched := [file for file in FILES if _stamp(folder / file) != receipt["stamps"][file]]:
            _repair(folder, {file: hashes[file] for file in touched})
            receipt["stamps"] = {file: _stamp(folder / file) for file in FILES}
            with suppress(OSError):
                home.write_record(folder / _RECEIPT, receipt)
        # An older receipt gives the version only in its words.
        version = receipt.get("version") or _version_in(f"{receipt['origin']} {receipt['notice']}")
        return _runtime(folder, hashes, receipt["origin"], version, receipt["notice"])
    except (KeyError, TypeError, OSError, UnavailableError):
        return None


def _repair(folder: Path, hashes: dict[str, str]) -> None:
    """Editing a build's hard link edits the stored file too. The spare copy puts that right without the network."""
    for file, expected in hashes.items():
        if not (folder / file).is_file() or digest((folder / file).read_bytes()) != expected:
            spare = read_template((folder / _SPARE).read_bytes(), "index")[file]
            if digest(spare) != expected:
                raise UnavailableError("its spare copy is damaged")
            write_atomic(folder / file, spare)


def _store(name: str, fetched: Fetched) -> WebRuntime:
    import zipfile

    hashes = {file: digest(fetched.files[file]) for file in FILES}
    with home.installing(name) as (staged, _):
        with zipfile.ZipFile(staged / _SPARE, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as spare:
            for file in FILES:
                (staged / file).write_bytes(fetched.files[file])
                spare.writestr(file, fetched.files[file])
        stamps = {file: _stamp(staged / file) for file in FILES}
        receipt = {"origin": fetched.origin, "notice": fetched.notice, "hashes": hashes, "stamps": stamps}
        home.write_record(staged / _RECEIPT, receipt | {"version": fetched.version})
    return _runtime(home.place(name), hashes, fetched.origin, fetched.version, fetched.notice)


def _runtime(folder: Path, hashes: dict[str, str], origin: str, version: str, notice: str) -> WebRuntime:
    files = {file: folder / file for file in FILES}
    return WebRuntime(files, digest(" ".join(hashes.values()).encode()), origin, hashes, version, notice)


def _fetch(progress: Progress, reasons: list[str]) -> WebRuntime:
    with home.locked("web", progress):
        sources = home.allowed_sources("official", "npm")
        for source in sources:
            if found := _stored(f"web-{source}"):
                return found
        for source in sources:
            try:
                return _install(source, progress)
            except UnavailableError as error:
                reasons.append(f"{source}: {error.message}")
    hint = "install the export templates of Godot 4.6 (in its editor: Editor > Manage Export Templates)"
    raise home.not_found("Godot's web runtime", reasons, hint)


def _return_to_official(progress: Progress) -> None:
    from gamekiln.engine.toolchain import official

    official.require_reachable()
    _install("official", progress)


def _install(source: str, progress: Progress) -> WebRuntime:
    import tempfile

    from gamekiln.engine.toolchain import npm, official

    fetch = {"official": official.fetch_web_runtime, "npm": npm.fetch_web_runtime}[source]
    with tempfile.TemporaryDirectory(prefix="gamekiln-") as scratch:
        return _store(f"web-{source}", fetch(Path(scratch), progress))
