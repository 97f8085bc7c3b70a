"""A GLB or glTF file as it is stored: its document, the files that it names, and its arrays of numbers."""

import base64
import json
import struct
from typing import Any, TypeVar
from urllib.parse import unquote, unquote_to_bytes

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from gamekiln.assets.models import gltf
from gamekiln.assets.models.model import Floats, Ints, ModelError
from gamekiln.graph.paths import spell
from gamekiln.graph.suggest import quote
from gamekiln.graph.text import decode
from gamekiln.system.files import Files, beside, is_relative

T = TypeVar("T")
MAX_NUMBERS = 40_000_000
"""In all the arrays that are read from one file. A small file can describe a huge array of zeros."""
EXPORT_AGAIN = "export it again, or get another copy of it"

_TYPES = {5120: "<i1", 5121: "<u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_READ = ("KHR_texture_transform", "KHR_mesh_quantization", "KHR_node_visibility", "EXT_mesh_gpu_instancing")
_HARMLESS = ("KHR_materials_", "KHR_lights_punctual", "KHR_xmp", "EXT_texture_webp")
_UNREADABLE = {
    "KHR_draco_mesh_compression": "export it again with Draco compression off",
    "EXT_meshopt_compression": "export it again with meshopt compression off",
    "KHR_meshopt_compression": "export it again with meshopt compression off",
    "KHR_texture_basisu": "export it again with PNG or JPEG textures, not KTX2",
}
_OTHER_FORMATS = {
    b"Kaydara FBX": "an FBX file",
    b"; FBX": "an FBX file",
    b"BLENDER": "a Blender file",
    b"PK\x03\x04": "a zip archive",
    b"\x89PNG": "a picture",
    b"solid ": "an STL file",
}
_AS_GLB = "export the model as glTF 2.0 Binary (.glb)"


class Storage:
    def __init__(self, files: Files, path: str) -> None:
        self.files, self.path = files, path
        text, self._chunk = self._split(files.read(path))
        self.document = self._parse(text)
        self._buffers: dict[int, bytes] = {}
        self._arrays: dict[int, NDArray[Any]] = {}
        self._numbers = 0

    def damaged(self, problem: str) -> ModelError:
        return ModelError(f"{self.path} is damaged: {problem}", EXPORT_AGAIN)

    def item(self, items: list[T], index: int, what: str) -> T:
        if index >= len(items):
            raise self.damaged(f"it refers to {what} {index}, and has only {len(items)}")
        return items[index]

    def floats(self, index: int, what: str, *widths: int) -> Floats:
        array = self._array(index, what, widths)
        with np.errstate(invalid="ignore"):
            values = array.astype(np.float64)
        if array.dtype.kind != "f" and self.document.accessors[index].normalized:
            return np.maximum(values / np.iinfo(array.dtype).max, -1.0)
        if not (np.abs(values) < 1e12).all():
            raise self.damaged(f"{what} hold a value that is infinite, huge or not a number")
        return values

    def integers(self, index: int, what: str, width: int) -> Ints:
        array = self._array(index, what, (width,))
        if array.dtype.kind != "u":
            raise self.damaged(f"{what} are not stored as unsigned whole numbers")
        return array.astype(np.int64)

    def view(self, index: int) -> bytes:
        data, view = self._viewed(index)
        return data[view.byte_offset : view.byte_offset + view.byte_length]

    def fetch(self, uri: str, what: str) -> tuple[bytes, str]:
        """What a URI stands for, and a name for it in messages."""
        if uri[:5].lower() == "data:":
            kind, _, content = uri.partition(",")
            try:
                data = base64.b64decode(unquote(content)) if kind.endswith(";base64") else unquote_to_bytes(content)
            except ValueError:
                raise self.damaged(f"the {what} that is written into it is not valid base64") from None
            return data, f"the {what} inside {self.path}"
        if not is_relative(unquote(uri)):
            hint = f"{_AS_GLB}, which holds everything; or put the file beside the model and name it by a relative path"
            raise ModelError(f"{self.path} names the {what} {quote(uri)}, which is not a relative path", hint)
        # Not every exporter escapes its paths, and a file's name may hold a percent sign.
        for name in (unquote(uri), uri):
            if self.files.kind(path := self.files.find(beside(self.path, name))) == "file":
                return self.files.read(path), path
        hint = f"copy it to {beside(self.path, unquote(uri))}, or {_AS_GLB} with everything inside it"
        raise ModelError(f"{self.path} needs the {what} {quote(unquote(uri))}, which is missing", hint)

    def _split(self, data: bytes) -> tuple[bytes, bytes | None]:
        if not data.startswith(b"glTF"):
            self._refuse_other_formats(data)
            return data, None
        version, length = struct.unpack_from("<II", data.ljust(12, b"\0"), 4)
        if len(data) < max(length, 20):
            raise self._cut_short(self.path, len(data), max(length, 20))
        if version != 2:
            raise ModelError(f"{self.path} is glTF version {version}, not 2", _AS_GLB)
        chunks: dict[bytes, bytes] = {}
        at = 12
        while at + 8 <= length and len(chunks) < 2:
            size, kind = struct.unpack_from("<I4s", data, at)
            if at + 8 + size > len(data):
                raise self._cut_short(self.path, len(data), at + 8 + size)
            if kind in (b"JSON", b"BIN\0"):
                chunks.setdefault(kind, data[at + 8 : at + 8 + size])
            at += 8 + size
        if b"JSON" not in chunks:
            raise self.damaged("it has no JSON chunk")
        return chunks[b"JSON"], chunks.get(b"BIN\0")

    def _refuse_other_formats(self, data: bytes) -> None:
        if not data.strip():
            raise ModelError(f"{self.path} is empty", EXPORT_AGAIN)
        if data.startswith(b"version https://git-lfs"):
            raise ModelError(f"{self.path} is a Git LFS pointer, not the model itself", "run git lfs pull")
        for start, name in _OTHER_FORMATS.items():
            if data.startswith(start):
                raise ModelError(f"{self.path} is {name}, not a glTF model", _AS_GLB)
        if not decode(data[:1024]).text.lstrip().startswith("{"):
            raise ModelError(f"{self.path} is not a GLB or glTF file", _AS_GLB)

    def _parse(self, data: bytes) -> gltf.Document:
        text = decode(data).text.rstrip("\0\x1a \r\n\t")
        try:
            raw = json.loads(text)
        except json.JSONDecodeError as problem:
            cut = problem.pos >= len(text) or problem.msg.startswith("Unterminated")
            cause = "is cut short" if cut else f"is not valid JSON at line {problem.lineno}, column {problem.colno}"
            raise ModelError(f"{self.path} {cause}: {problem.msg.lower()}", EXPORT_AGAIN) from None
        except (ValueError, RecursionError):
            raise self.damaged("its JSON is nested too deeply, or has too long a number") from None
        if not isinstance(raw, dict) or not isinstance(raw.get("asset"), dict):
            raise ModelError(f'{self.path} is JSON, but not glTF: it has no "asset"', _AS_GLB)
        if not (version := str(raw["asset"].get("version", "2"))).startswith("2"):
            raise ModelError(f"{self.path} is glTF version {quote(version)}, not 2", _AS_GLB)
        self._check_extensions(raw)
        try:
            return gltf.Document.model_validate(raw)
        except ValidationError as problem:
            first = problem.errors()[0]
            raise self.damaged(f"{spell(first['loc'])}: {first['msg'].lower()}") from None

    def _check_extensions(self, raw: dict[str, Any]) -> None:
        required, used = (raw.get(key) or [] for key in ("extensionsRequired", "extensionsUsed"))
        if not (isinstance(required, list) and isinstance(used, list)):
            raise self.damaged("its extensions are not a list")
        self._compression = next((name for name in _UNREADABLE if name in used and "compression" in name), None)
        for name in map(str, required):
            if name not in _READ and not name.startswith(_HARMLESS):
                raise self.unreadable(name)

    def unreadable(self, extension: str) -> ModelError:
        hint = _UNREADABLE.get(extension, "export it again without that extension")
        return ModelError(f"{self.path} needs the extension {extension[:80]}, which Gamekiln cannot read", hint)

    def _cut_short(self, name: str, has: int, needs: int) -> ModelError:
        hint = "its download or its export did not finish; " + EXPORT_AGAIN
        return ModelError(f"{name} is cut short: it has {has:,} bytes of {needs:,}", hint)

    def _viewed(self, index: int) -> tuple[bytes, gltf.BufferView]:
        view = self.item(self.document.buffer_views, index, "buffer view")
        if view.buffer not in self._buffers:
            buffer = self.item(self.document.buffers, view.buffer, "buffer")
            data, name = self.fetch(buffer.uri, "buffer") if buffer.uri else (self._chunk, self.path)
            if data is None or (view.buffer and not buffer.uri):
                raise self.damaged(f"buffer {view.buffer} is neither inside it nor in a file that it names")
            if len(data) < buffer.byte_length:
                raise self._cut_short(name, len(data), buffer.byte_length)
            self._buffers[view.buffer] = data
        if view.byte_offset + view.byte_length > len(self._buffers[view.buffer]):
            raise self.damaged(f"buffer view {index} reaches past the end of its buffer")
        return self._buffers[view.buffer], view

    def _array(self, index: int, what: str, widths: tuple[int, ...]) -> NDArray[Any]:
        accessor = self.item(self.document.accessors, index, "accessor")
        if (width := _WIDTHS.get(accessor.type, 0)) not in widths:
            raise self.damaged(f"{what} are stored as {quote(accessor.type)}")
        self._numbers += accessor.count * width
        if self._numbers > MAX_NUMBERS:
            raise ModelError(f"{self.path} holds more than {MAX_NUMBERS:,} numbers", "use a simpler model")
        if index not in self._arrays:
            if accessor.buffer_view is None and self._compression and not accessor.sparse:
                raise self.unreadable(self._compression)
            array = self._stored(accessor, accessor.component_type, accessor.count, width, what)
            if (sparse := accessor.sparse) and sparse.count:
                if sparse.count > accessor.count:
                    raise self.damaged(f"{what} have more sparse values than values")
                rows = self._stored(sparse.indices, sparse.indices.component_type, sparse.count, 1, what).ravel()
                if rows.dtype.kind != "u" or rows.max() >= accessor.count:
                    raise self.damaged(f"{what} have a sparse index that is out of range")
                array[rows] = self._stored(sparse.values, accessor.component_type, sparse.count, width, what)
            self._arrays[index] = array
        return self._arrays[index]

    def _stored(self, place: gltf.Stored, component: int, count: int, width: int, what: str) -> NDArray[Any]:
        kind = np.dtype(_TYPES[component])
        if place.buffer_view is None or not count:
            return np.zeros((count, width), kind)
        data, view = self._viewed(place.buffer_view)
        row = kind.itemsize * width
        stride = view.byte_stride or row
        if stride < row or place.byte_offset + stride * (count - 1) + row > view.byte_length:
            raise self.damaged(f"{what} do not fit in their buffer view")
        start = view.byte_offset + place.byte_offset
        return np.ndarray((count, width), kind, data, start, (stride, kind.itemsize)).copy()
