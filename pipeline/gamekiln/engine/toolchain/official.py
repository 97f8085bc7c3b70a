"""The Godot project's own release."""

import platform
import zipfile
import zlib
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gamekiln.engine.toolchain.download import NoRangesError, RemoteFile, download, probe
from gamekiln.engine.toolchain.home import TEMPLATE, Fetched, UnavailableError, Unpacked, read_template
from gamekiln.system.terminal import Progress


class Release(NamedTuple):
    version: str
    url: str
    checksums: Path

    def name(self, suffix: str) -> str:
        return f"Godot_v{self.version}-stable_{suffix}"

    def sha512(self, name: str) -> str:
        lines = (line.split() for line in self.checksums.read_text(encoding="utf-8").splitlines())
        return next(checksum for checksum, file in lines if file == name)


RELEASE = Release(
    "4.6.3",
    "https://github.com/godotengine/godot/releases/download/4.6.3-stable",
    Path(__file__).with_name("official.sha512"),
)

# For each system and processor: how the archive's name ends, and how the path of the program inside it ends.
_BUILDS = {
    ("Linux", "x86_64"): ("linux.x86_64.zip", "linux.x86_64"),
    ("Linux", "arm64"): ("linux.arm64.zip", "linux.arm64"),
    ("Darwin", "x86_64"): ("macos.universal.zip", "Godot.app/Contents/MacOS/Godot"),
    ("Darwin", "arm64"): ("macos.universal.zip", "Godot.app/Contents/MacOS/Godot"),
    ("Windows", "x86_64"): ("win64.exe.zip", "_console.exe"),
    ("Windows", "arm64"): ("windows_arm64.exe.zip", "_console.exe"),
}
_PROCESSORS = {"amd64": "x86_64", "aarch64": "arm64"}
_TEMPLATES = "export_templates.tpz"


def require_reachable() -> None:
    probe(f"{RELEASE.url}/{RELEASE.name(_TEMPLATES)}")


def fetch_godot(folder: Path, scratch: Path, progress: Progress) -> Unpacked:
    system, machine = platform.system(), platform.machine().lower()
    if not (build := _BUILDS.get((system, _PROCESSORS.get(machine, machine)))):
        raise UnavailableError(f"there is no official build for {system} on {machine}")
    name = RELEASE.name(build[0])
    advance = partial(progress, f"Fetching Godot {RELEASE.version}")
    download(f"{RELEASE.url}/{name}", scratch / name, RELEASE.sha512(name), advance)
    with zipfile.ZipFile(scratch / name) as archive:
        archive.extractall(folder)
        program = next(member for member in archive.namelist() if member.endswith(build[1]))
    (folder / program).chmod(0o755)
    return Unpacked(f"the official release {RELEASE.version}", program)


def fetch_web_runtime(scratch: Path, progress: Progress) -> Fetched:
    """Only the web template is read out of the archive of all templates, which is a hundred times its size."""
    name = RELEASE.name(_TEMPLATES)
    url, member = f"{RELEASE.url}/{name}", f"templates/{TEMPLATE}"
    advance = partial(progress, f"Fetching the web runtime of Godot {RELEASE.version}")
    try:
        try:
            with zipfile.ZipFile(RemoteFile(url, advance)) as archive:
                template = archive.read(member)
        except NoRangesError:
            download(url, scratch / name, RELEASE.sha512(name), advance)
            with zipfile.ZipFile(scratch / name) as archive:
                template = archive.read(member)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError) as error:
        raise UnavailableError(f"{name} arrived damaged ({error})") from None
    return Fetched(read_template(template), f"the official release {RELEASE.version}", RELEASE.version)
