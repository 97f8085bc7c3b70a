"""What a source of the engine, or of its web runtime, delivers."""

from pathlib import Path
from typing import NamedTuple

from gamekiln.engine.toolchain.home import UnavailableError

FROM_DEBIAN = "Debian's package"


class Unpacked(NamedTuple):
    """An engine as a source leaves it, by paths relative to its folder. Some bring their own dynamic loader."""

    origin: str
    program: str
    loader: str = ""
    libraries: tuple[str, ...] = ()

    def command(self, folder: Path) -> tuple[str, ...]:
        if not self.loader:
            return (str(folder / self.program),)
        libraries = ":".join(str(folder / library) for library in self.libraries)
        return (str(folder / self.loader), "--library-path", libraries, str(folder / self.program))


FILES = ("index.audio.position.worklet.js", "index.audio.worklet.js", "index.js", "index.wasm")
TEMPLATE = "web_nothreads_release.zip"


class Fetched(NamedTuple):
    files: dict[str, bytes]
    origin: str
    version: str
    notice: str = ""


def read_template(archive: bytes, prefix: str = "godot") -> dict[str, bytes]:
    """The runtime's files out of an export template, under the names that an exported game gives them."""
    import io
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as template:
            return {name: template.read(prefix + name.removeprefix("index")) for name in FILES}
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError) as error:
        raise UnavailableError(f"it is not a whole web export template ({error})") from None
