"""Turns a .blend file into a GLB with the user's own Blender."""

import os
import shutil
import tempfile
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from gamekiln.graph.suggest import quote
from gamekiln.system.atomic import put_atomic
from gamekiln.system.child_process import run_child
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

_MOST_BYTES = 256 * 2**20
_SECONDS = 300
_BY_HAND = "export it with File > Export > glTF 2.0, ticking Include > Custom Properties, and name the .glb"
_OUTSIDE = "gamekiln-outside: "
_EXPORT = f"""
import bpy
outside = [each.filepath for each in bpy.data.images if each.users and each.source == "FILE" and not each.packed_file]
outside += [each.filepath for each in bpy.data.libraries if not each.packed_file]
if outside:
    print({_OUTSIDE!r} + outside[0], flush=True)
else:
    bpy.ops.export_scene.gltf(filepath="level.glb", export_format="GLB", export_extras=True, export_apply=True)
"""


def exported(files: Files, path: str) -> bytes:
    data = files.read(path, _MOST_BYTES)
    if (program := _program()) is None:
        hint = f"put blender on PATH or name it in GAMEKILN_BLENDER; or {_BY_HAND}"
        raise GamekilnError(f"{quote(path)} needs Blender, which was not found", hint)
    return _converted(data, path, program)


def _program() -> str | None:
    if chosen := os.environ.get("GAMEKILN_BLENDER"):
        return shutil.which(chosen)
    usual = [Path("/Applications/Blender.app/Contents/MacOS/Blender")]
    if folder := os.environ.get("PROGRAMFILES"):
        usual += sorted(Path(folder).glob("Blender Foundation/*/blender.exe"), reverse=True)
    return shutil.which("blender") or next((str(each) for each in usual if each.is_file()), None)


@lru_cache(4)
def _converted(data: bytes, path: str, program: str) -> bytes:
    """Blender gets a copy, so nothing that the file links to can change the level behind the build's back."""
    with tempfile.TemporaryDirectory(prefix="gamekiln-", ignore_cleanup_errors=True) as scratch:
        source, result = Path(scratch, "level.blend"), Path(scratch, "level.glb")
        put_atomic(source, data)
        script = _EXPORT.replace('"level.glb"', ascii(str(result)))
        argv = [os.path.abspath(program), "--background", "--factory-startup", "--disable-autoexec", str(source)]
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        log = run_child([*argv, "--python-expr", script], environment, scratch, _SECONDS).log
        if result.is_file():
            return result.read_bytes()
    lines = [line.replace(str(source), path) for line in log.splitlines()]
    if outside := next((line.removeprefix(_OUTSIDE) for line in lines if line.startswith(_OUTSIDE)), None):
        hint = "in Blender choose File > External Data > Pack Resources, or Pack Linked Libraries, and save"
        raise GamekilnError(
            f"{quote(path)} uses {quote(PureWindowsPath(outside.lstrip('/')).name)}, which is not packed into it", hint
        )
    reason = next((line.strip()[:200] for line in reversed(lines) if "error" in line.lower()), "it wrote nothing")
    raise GamekilnError(f"Blender could not export {quote(path)}: {reason}", f"check that it opens; or {_BY_HAND}")
