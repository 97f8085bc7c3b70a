"""A web build in the forms that people pass on: a zip for itch.io, or one file that plays from disk."""

import base64
import gzip
import io
import re
import shutil
import subprocess
import zipfile
from collections.abc import Mapping
from pathlib import Path

from gamekiln.engine.toolchain.home import FILES as ENGINE_FILES
from gamekiln.system.errors import GamekilnError
from gamekiln.web.export import LICENSES, PACK, PAGE, START_FROM_SITE, page_part

ITCH_SETTINGS = (
    "After the first upload, make two settings on the game's edit page, which butler cannot: "
    'set "Kind of project" to HTML, and under this upload tick "This file will be played in the browser".'
)
_ZIP_EPOCH = (1980, 1, 1, 0, 0, 0)
_UNIX = 3
_COMPRESSION = 6
_TARGET = re.compile(r"(?P<page>\w[\w-]*/\w[\w-]*)(?::(?P<channel>\w[\w.-]*))?", re.ASCII)
_PAGE_URL = re.compile(r"(?:https?://)?([\w-]+)\.itch\.io/([\w-]+)/?")


def itch_zip(site: Mapping[str, bytes]) -> bytes:
    """index.html is at the top, as itch.io wants. No time or system leaves a trace in the bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(site):
            entry = zipfile.ZipInfo(name, _ZIP_EPOCH)
            entry.create_system, entry.external_attr = _UNIX, 0o100644 << 16
            archive.writestr(entry, site[name], zipfile.ZIP_DEFLATED, _COMPRESSION)
    return buffer.getvalue()


def single_file(site: Mapping[str, bytes]) -> bytes:
    before, start, after = site[PAGE].rpartition(START_FROM_SITE.encode())
    if not start:
        raise GamekilnError(f"{PAGE} is not a page that Gamekiln wrote", "run doit web to write it again")
    notice = b'<script type="text/plain" id="licenses">\n' + site[LICENSES] + b"</script>\n"
    held = (_held_in_page(name, site[name]) for name in (PACK, *ENGINE_FILES))
    return b"".join([before, notice, *held, f"<script>\n{page_part('single_file.js')}</script>".encode(), after])


def _held_in_page(name: str, data: bytes) -> bytes:
    buffer = io.BytesIO()
    # Not gzip.compress: in some Pythons its header names the operating system.
    with gzip.GzipFile(fileobj=buffer, mode="wb", compresslevel=_COMPRESSION, mtime=0) as stream:
        stream.write(data)
    return b'<script type="text/plain" data-file="%s">%s</script>\n' % (
        name.encode(),
        base64.b64encode(buffer.getvalue()),
    )


def itch_target(typed: str) -> str:
    """`user/game:channel` as butler wants it, from that, from `user/game`, or from the address of the game's page."""
    typed = typed.strip()
    if address := _PAGE_URL.fullmatch(typed):
        typed = f"{address[1]}/{address[2]}"
    if not (target := _TARGET.fullmatch(typed)):
        raise GamekilnError(f"{typed!r} does not name a game on itch.io", "write USER/GAME, or USER/GAME:CHANNEL")
    return f"{target['page']}:{target['channel'] or 'html5'}"


def upload(zip_path: Path, target: str) -> None:
    """Push the zip with itch.io's butler, which shows its own progress and asks for a login if it needs one."""
    target = itch_target(target)
    if not (butler := shutil.which("butler")):
        hint = f"install it (https://itch.io/docs/butler), or upload {zip_path} on the game's edit page"
        raise GamekilnError("butler, itch.io's uploader, is not on PATH", hint)
    if code := subprocess.run([butler, "push", str(zip_path.absolute()), target], check=False).returncode:
        hint = "the game's page must exist on itch.io, and `butler login` must have been run"
        raise GamekilnError(f"butler could not upload to {target} (exit code {code})", hint)
