"""A folder with an image for each frame, perhaps in a folder for each clip."""

from gamekiln.art.importers.footage import Footage, Frame, clips_by_name, natural_order
from gamekiln.art.importers.images import SUFFIXES, check_size, read_image
from gamekiln.art.importers.keying import ColorKey, keyed
from gamekiln.errors import GamekilnError
from gamekiln.files import Files

PACKED_SUFFIX = ".sheet.png"
"""How `gamekiln sprites import` names the images that it writes, which are never frames."""
_LITTER = "__MACOSX"


def read_folder(path: str, files: Files, key: ColorKey) -> Footage:
    inner = [name for name in files.names(path) if name != _LITTER and files.kind(f"{path}/{name}") == "folder"]
    names = files.names(path, *SUFFIXES)
    names += [f"{folder}/{name}" for folder in inner for name in files.names(f"{path}/{folder}", *SUFFIXES)]
    names = sorted((name for name in names if not name.endswith(PACKED_SUFFIX)), key=natural_order)
    if not names:
        raise GamekilnError(f"{path} holds no images", "put a PNG there for each frame: idle.png, run1.png, run2.png")
    images = []
    for name in names:
        images.append(read_image(f"{path}/{name}", files))
        check_size(path, images[-1].shape[1], images[-1].shape[0], len(images))
    frames = [Frame(pixels, name) for pixels, name in zip(keyed(images, key), names, strict=True)]
    return Footage(frames, clips_by_name(names))
