"""The scenery stage. Painting is imported late, so that listing its tasks costs no numpy."""

from gamekiln.assets.art.scenery.request import SceneryRequest, scenery_request
from gamekiln.system.files import Files, Outputs

__all__ = ["SceneryRequest", "backdrop_files", "scenery_request", "tileset_files"]


def tileset_files(request: SceneryRequest, files: Files) -> Outputs:
    """`tiles/KEY.png` and its description."""
    from gamekiln.assets.art.scenery.tileset import paint_tileset

    if request.tileset is None:
        return paint_tileset(request, None)
    from gamekiln.assets.art.scenery.own_tileset import read_own_tiles

    return paint_tileset(request, read_own_tiles(request.tileset, request.tile_size, files))


def backdrop_files(request: SceneryRequest) -> Outputs:
    """An image for each parallax layer, and their description, in `backdrops/KEY/`."""
    from gamekiln.assets.art.scenery.backdrop import paint_backdrop

    return paint_backdrop(request)
