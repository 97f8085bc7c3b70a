"""The table of importers, and the `.import` file through which Godot finds an asset's imported form."""

import posixpath
import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from gamekiln.engine.imported.ogg import import_ogg
from gamekiln.engine.imported.wav import import_wav
from gamekiln.engine.text import quote
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs

_IMPORTED = ".godot/imported/"
_PNG_DATA, _RGBA8 = 1, 5


def import_png(data: bytes) -> bytes:
    """A compressed texture can hold the PNG as it is."""
    if not data.startswith(b"\x89PNG"):
        raise ValueError("it is not a PNG image")
    width, height = struct.unpack_from(">II", data, 16)
    texture = struct.pack("<4s3I20x", b"GST2", 1, width, height)
    image = struct.pack("<IHH3I", _PNG_DATA, width, height, 0, _RGBA8, len(data) + 4)
    return texture + image + b"PNG " + data


@dataclass(frozen=True)
class Importer:
    name: str
    type_name: str
    suffix: str
    convert: Callable[[bytes], bytes]


IMPORTERS = {
    ".png": Importer("texture", "CompressedTexture2D", ".ctex", import_png),
    ".wav": Importer("wav", "AudioStreamWAV", ".sample", import_wav),
    ".ogg": Importer("oggvorbisstr", "AudioStreamOggVorbis", ".oggvorbisstr", import_ogg),
}


def packed_form(path: str, data: bytes) -> Outputs:
    """What stands in a pack for one file of the project."""
    importer = IMPORTERS.get(posixpath.splitext(path)[1].lower())
    if importer is None:
        return {path: data}
    target = f"{_IMPORTED}{path}{importer.suffix}"
    remap = f'[remap]\n\nimporter="{importer.name}"\ntype="{importer.type_name}"\npath={quote("res://" + target)}\n'
    try:
        return {f"{path}.import": remap.encode(), target: _converted(importer, data)}
    except (ValueError, struct.error) as error:
        reason = error if isinstance(error, ValueError) else "it is cut short"
        raise GamekilnError(f"{path} cannot be imported: {reason}", "save the file again") from None


def source_of(packed_path: str) -> str:
    """The file of the project that a file of the pack stands for."""
    if packed_path.startswith(_IMPORTED):
        return posixpath.splitext(packed_path.removeprefix(_IMPORTED))[0]
    return packed_path.removesuffix(".import")


@lru_cache(maxsize=128)
def _converted(importer: Importer, data: bytes) -> bytes:
    """Under `watch` nearly every asset is the same as in the last pack."""
    return importer.convert(data)
