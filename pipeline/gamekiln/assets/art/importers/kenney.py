"""The XML atlas that Kenney's packs come with, also known as Sparrow or Starling."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from gamekiln.assets.art.importers.atlas import Region, cut_regions
from gamekiln.assets.art.importers.clips import Footage, Frame
from gamekiln.assets.art.importers.images import ColorKey, check_frames
from gamekiln.assets.art.importers.names import clips_by_name
from gamekiln.graph.text import read_text
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

_MOST_BYTES = 2 * 2**20
_HINT = "it should hold a <TextureAtlas> of <SubTexture name x y width height>"


def read_xml_atlas(path: str, files: Files, key: ColorKey) -> Footage:
    try:
        root = fromstring(read_text(files, path, _MOST_BYTES).lstrip())
    except (ParseError, DefusedXmlException) as error:
        raise GamekilnError(f"{path} is not XML that can be read: {error}", _HINT) from None
    elements = root.findall(".//{*}SubTexture")
    check_frames(path, len(elements))
    regions = [_region(element, path) for element in elements]
    if not regions:
        raise GamekilnError(f"{path} lists no frames", _HINT)
    cut = cut_regions(regions, root.get("imagePath", ""), path, files, key)
    frames = [Frame(pixels, region.name) for pixels, region in zip(cut, regions, strict=True)]
    return Footage(frames, clips_by_name([frame.name for frame in frames]))


def _region(element: Element, path: str) -> Region:
    name = element.get("name", "")

    def number(attribute: str, default: str = "") -> int:
        try:
            return round(float(element.get(attribute, default)))
        except (ValueError, OverflowError):
            raise GamekilnError(f"frame {name!r} of {path} has no number for {attribute}", _HINT) from None

    rotated = element.get("rotated", "").lower() == "true"
    width, height = number("width"), number("height")
    untrimmed = None
    if number("frameWidth", "0") > 0:
        untrimmed = -number("frameX", "0"), -number("frameY", "0"), number("frameWidth"), number("frameHeight")
    return Region(
        name, number("x"), number("y"), *((height, width) if rotated else (width, height)), rotated, untrimmed
    )
