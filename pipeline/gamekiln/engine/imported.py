"""What the Godot editor would make of each asset on importing it, made without the editor."""

import io
import posixpath
import re
import struct
import wave
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from gamekiln.engine import layout
from gamekiln.engine.addon import FOLDER
from gamekiln.engine.binary import BinaryResource, Earlier, Int64s, Value, binary_file, from_text
from gamekiln.engine.text import quote
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs

_FORMAT_BY_WIDTH = {1: 0, 2: 1}
_UNSIGNED_TO_SIGNED = bytes(value ^ 0x80 for value in range(256))
_PAGE = struct.Struct("<4sxxqI8xB")
_VORBIS_HEADER = b"\x01vorbis"
_CONTINUES = 255
_IMPORTED = ".godot/imported/"
_PNG_DATA, _RGBA8 = 1, 5
_FONT_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf", b"wOFF", b"wOF2")
_READS_FILES = re.compile(
    rb"\b(?:FileAccess|load_from_file|load_dynamic_font|load_bitmap_font)\b|\w(?<!Loader)\.load\("
)


def import_wav(data: bytes) -> bytes:
    """The audio stages hand on only 8-bit and 16-bit PCM."""
    try:
        with wave.open(io.BytesIO(data)) as sound:
            form, samples = sound.getparams(), sound.readframes(sound.getnframes())
    except (wave.Error, EOFError):
        raise ValueError("it is not a PCM WAV file") from None
    if form.sampwidth not in _FORMAT_BY_WIDTH or form.nchannels > 2:
        raise ValueError("it is not 8-bit or 16-bit, mono or stereo sound")
    properties: dict[str, Value] = {
        "data": samples.translate(_UNSIGNED_TO_SIGNED) if form.sampwidth == 1 else samples,
        "format": _FORMAT_BY_WIDTH[form.sampwidth],
        "mix_rate": form.framerate,
        "stereo": form.nchannels == 2,
    }
    return binary_file([BinaryResource("AudioStreamWAV", properties)], compress=True)


def import_ogg(data: bytes) -> bytes:
    """An AudioStreamOggVorbis holds the same packets without their framing."""
    pages: list[Value] = []
    positions: list[int] = []
    stream, rate, packet = None, 0, b""
    for serial, position, segments in _pages(data):
        if stream is None and segments and segments[0].startswith(_VORBIS_HEADER):
            stream, (rate,) = serial, struct.unpack_from("<I", segments[0], 12)
        if serial != stream:
            continue
        packets: list[Value] = []
        for segment in segments:
            packet += segment
            if len(segment) < _CONTINUES and packet:
                packets.append(packet)
                packet = b""
        if packets:
            pages.append(packets)
            positions.append(position)
    if not pages:
        raise ValueError("it holds no Vorbis sound")
    sequence = BinaryResource(
        "OggPacketSequence",
        {"packet_data": pages, "granule_positions": Int64s(positions), "sampling_rate": float(rate)},
    )
    return binary_file([sequence, BinaryResource("AudioStreamOggVorbis", {"packet_sequence": Earlier(0)})])


def _pages(data: bytes) -> Iterator[tuple[int, int, list[bytes]]]:
    """Each whole page's stream number, sample position and segments."""
    at = data.find(b"OggS")
    while 0 <= at <= len(data) - _PAGE.size:
        _, position, serial, count = _PAGE.unpack_from(data, at)
        sizes = data[at + _PAGE.size : at + _PAGE.size + count]
        at += _PAGE.size + count
        if at + sum(sizes) > len(data):
            return
        segments = []
        for size in sizes:
            segments.append(data[at : at + size])
            at += size
        yield serial, position, segments
        at = data.find(b"OggS", at)


def import_mp3(data: bytes) -> bytes:
    return binary_file([BinaryResource("AudioStreamMP3", {"data": data})])


def import_png(data: bytes) -> bytes:
    """A compressed texture can hold the PNG as it is."""
    if not data.startswith(b"\x89PNG"):
        raise ValueError("it is not a PNG image")
    width, height = struct.unpack_from(">II", data, 16)
    texture = struct.pack("<4s3I20x", b"GST2", 1, width, height)
    image = struct.pack("<IHH3I", _PNG_DATA, width, height, 0, _RGBA8, len(data) + 4)
    return texture + image + b"PNG " + data


def import_picture(data: bytes) -> bytes:
    """A JPEG, WebP or BMP."""
    from gamekiln.assets.art.importers.images import decode_image
    from gamekiln.assets.art.png import encode_png

    try:
        return import_png(encode_png(decode_image(data, "it")))
    except GamekilnError as error:
        raise ValueError(error.message) from None


def import_svg(data: bytes) -> bytes:
    """The engine draws it as it is loaded."""
    from gamekiln.graph.text import decode

    source = decode(data).text
    if "<svg" not in source:
        raise ValueError("it is not an SVG picture")
    return binary_file([BinaryResource("DPITexture", {"_source": source})])


def import_font(data: bytes) -> bytes:
    if not data.startswith(_FONT_SIGNATURES):
        raise ValueError("it is not a TrueType, OpenType or WOFF font")
    return binary_file([BinaryResource("FontFile", {"data": data})], compress=True)


@dataclass(frozen=True)
class Importer:
    name: str
    type_name: str
    suffix: str
    convert: Callable[[bytes], bytes]


IMPORTERS = {
    ".png": Importer("texture", "CompressedTexture2D", ".ctex", import_png),
    **dict.fromkeys(
        (".jpg", ".jpeg", ".webp", ".bmp"), Importer("texture", "CompressedTexture2D", ".ctex", import_picture)
    ),
    ".svg": Importer("svg", "DPITexture", ".dpitex", import_svg),
    **dict.fromkeys(
        (".ttf", ".otf", ".ttc", ".woff", ".woff2"), Importer("font_data_dynamic", "FontFile", ".fontdata", import_font)
    ),
    ".wav": Importer("wav", "AudioStreamWAV", ".sample", import_wav),
    ".ogg": Importer("oggvorbisstr", "AudioStreamOggVorbis", ".oggvorbisstr", import_ogg),
    ".mp3": Importer("mp3", "AudioStreamMP3", ".mp3str", import_mp3),
}


def packed_form(path: str, data: bytes) -> Outputs:
    """What stands in a pack for one file of the project: an asset's imported form, and the `.import` that names it."""
    if path == layout.tile_set(posixpath.basename(path).removesuffix(".tres")):
        target = f"{_IMPORTED}{path}.res"
        return {f"{path}.remap": f"[remap]\n\npath={quote('res://' + target)}\n".encode(), target: from_text(data)}
    importer = IMPORTERS.get(posixpath.splitext(path)[1].lower())
    if importer is None:
        return {path: _uncommented(data) if path.startswith(FOLDER) and path.endswith(".gd") else data}
    target = f"{_IMPORTED}{path}{importer.suffix}"
    remap = f'[remap]\n\nimporter="{importer.name}"\ntype="{importer.type_name}"\npath={quote("res://" + target)}\n'
    try:
        return {f"{path}.import": remap.encode(), target: _converted(importer, data)}
    except (ValueError, struct.error) as error:
        reason = error if isinstance(error, ValueError) else "it is cut short"
        raise GamekilnError(f"{path} cannot be imported: {reason}", "save the file again") from None


def read_as_files(project: Mapping[str, bytes]) -> Outputs:
    """Assets that a pack holds as they are too: the icon, and what the game's scripts may open as plain files."""
    own = b"".join(data for path, data in project.items() if path.startswith("components/") and path.endswith(".gd"))
    named = re.findall(rb"""["']res://([^"'\n]+)""", own) if _READS_FILES.search(own) else []
    paths = {layout.ICON, *(name.decode() for name in named)}
    return {path: project[path] for path in paths if path in project and not path.startswith(FOLDER)}


def source_of(packed_path: str) -> str:
    """The file of the project that a file of the pack stands for."""
    if packed_path.startswith(_IMPORTED):
        return posixpath.splitext(packed_path.removeprefix(_IMPORTED))[0]
    return packed_path.removesuffix(".import").removesuffix(".remap")


@lru_cache(maxsize=128)
def _converted(importer: Importer, data: bytes) -> bytes:
    """Under `watch` nearly every asset is the same as in the last pack."""
    return importer.convert(data)


@lru_cache(maxsize=512)
def _uncommented(script: bytes) -> bytes:
    """A fifth of the addon is comments, which players need not download. Their lines stay, for error messages."""
    return re.sub(rb"(?m)^\t*#.*", b"", script)
