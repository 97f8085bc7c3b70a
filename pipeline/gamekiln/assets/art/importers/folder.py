"""A folder with an image for each frame, perhaps in a folder for each clip."""

from gamekiln.assets.art.importers.footage import Footage, Frame, clips_by_name, natural_order
from gamekiln.assets.art.importers.images import SUFFIXES, check_size, read_image
from gamekiln.assets.art.importers.keying import ColorKey, keyed
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

PACKED_SUFFIX = ".sheet.png"
"""How `gamekiln sprites import` names the images that it writes, which are never frames."""
_LITTER = "__MACOSX"


def atlas_in(path: str, files: Files) -> str | None:
    """The file that describes a folder's only image, which is then a sheet and not a frame."""
    images = _images_in(path, files)
    if len(images) != 1:
        return None
    stem = images[0].rpartition(".")[0]
    described = (f"{path}/{stem}{suffix}" for suffix in (".json", ".xml"))
    return next((atlas for atlas in described if files.kind(atlas) == "file"), None)


def read_folder(path: str, files: Files, key: ColorKey) -> Footage:
    names = _images_in(path, files)
    if not names:
        raise GamekilnError(f"{path} holds no images", "put a PNG there for each frame: idle.png, run1.png, run2.png")
    images = []
    for name in names:
        images.append(read_image(f"{path}/{name}", files))
        check_size(path, images[-1].shape[1], images[-1].shape[0], len(images))
    frames = [Frame(pixels, name) for pixels, name in zip(keyed(images, key), names, strict=True)]
    return Footage(frames, clips_by_name(names))


def _images_in(path: str, files: Files) -> list[str]:
    inner = [name for name in files.names(path) if name != _LITTER and files.kind(f"{path}/{name}") == "folder"]
    names = files.names(path, *SUFFIXES)
    names += [f"{folder}/{name}" for folder in inner for name in files.names(f"{path}/{folder}", *SUFFIXES)]
    return sorted((name for name in names if not name.endswith(PACKED_SUFFIX)), key=natural_order)
