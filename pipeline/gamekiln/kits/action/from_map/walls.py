"""Guesses at the view and at the terrain. What the author marked comes first, then names, then the map's own shape."""

from collections import Counter
from collections.abc import Iterable

from gamekiln.assets.maps.drawing import Property
from gamekiln.graph.suggest import fold, listing, quote
from gamekiln.kits.action.from_map.cast import ROLE, entity_of_tiles, role_of_tiles
from gamekiln.kits.action.from_map.draft import Draft
from gamekiln.kits.action.from_map.survey import Grid, Survey, Tile, Words, words_of


def _words(text: str) -> Words:
    return frozenset(text.split())


_MARKERS = _words("collision collider collide collidable blocking blocked impassable physics hitbox")
_WALLS = _MARKERS | _words("wall solid obstacle block barrier building house tree rock cliff fence")
_GROUND = _words("ground terrain platform floor land dirt main level midground")
_SCENERY = _words("background bg back backdrop sky cloud deco decor decoration detail shadow parallax light biome")
_OVERHEAD = _words("above over overhead overlay roof canopy top front foreground fg")
_WALKED_ON = _words("floor ground grass path road sand bridge carpet empty air walkable")
_KINDS = (
    ("lava", _words("lava death deadly kill killzone acid")),
    ("thorns", _words("thorn spike hazard danger hurt damage")),
    ("ice", _words("ice slippery")),
    ("water", _words("water sea ocean lake river")),
    ("pit", _words("pit hole chasm abyss")),
    ("breakable", _words("breakable destructible")),
    ("oneway", _words("oneway semisolid jumpthrough ledge plank")),
)
_FROM_SIDE = _words("ladder platform platformer oneway semisolid slope sky spring sidescroller")
_FROM_ABOVE = _words("topdown overworld fringe roof canopy rpg town")
_BLOCKS = {
    "collides",
    "collide",
    "collision",
    "collider",
    "collidable",
    "solid",
    "issolid",
    "wall",
    "blocked",
    "blocks",
}
_LETS_PASS = {"walkable", "passable", "iswalkable"}
_FULL = 0.9
_SUBJECT = "Walls"


def is_side_view(survey: Survey) -> tuple[bool, str]:
    """With the reason."""
    names = [survey.main.rpartition("/")[2], *(each.member.name for each in survey.levels if each.member)]
    words = words_of(*names, *(name for _, layer in survey.layers() for name in layer.names))
    words = words.union(*(tile.words for grid in survey.grids.values() for tile in grid.tiles.values()))
    clues = [(3.0, f"the map has the word {quote(word)}") for word in sorted(words & _FROM_SIDE)[:2]]
    clues += [(-4.0, f"the map has the word {quote(word)}") for word in sorted(words & _FROM_ABOVE)[:2]]
    grids = [each for each in survey.grids.values() if not each.words & (_SCENERY | _OVERHEAD)]
    if floor := next((each for each in grids if each.fullness >= _FULL and each.kind == "tiles"), None):
        clues.append((-3 if floor.words & _GROUND else -1, f"the layer {quote(floor.name)} covers everything"))
    sparse = [each for each in grids if each.fullness < _FULL]
    solid = {
        cell for each in [each for each in sparse if each.words & (_WALLS | _GROUND)] or sparse for cell in each.cells
    }
    if feet := [(at, *survey.cell_of(thing)) for at, _, thing in survey.things()]:
        standing = sum(
            ((at, x, y + 1) in solid) - ((at, x, y - 1) in solid) for at, x, y in feet if (at, x, y) not in solid
        )
        clues += [(4 * standing / len(feet) - 1, "its objects stand on tiles")] if standing > 0 else []
    rows = [
        ((at, x, bottom - 1) in solid) - ((at, x, top) in solid)
        for at, (left, top, right, bottom) in enumerate(each.box for each in survey.levels)
        for x in range(left, right)
    ]
    if sum(rows) > 0.4 * len(rows):
        clues.append((3, "it has ground below and is open above"))
    side = sum(weight for weight, _ in clues) > 0
    fitting = [clue for clue in clues if (clue[0] > 0) == side]
    return side, max(fitting, key=lambda clue: abs(clue[0]))[1] if fitting else "nothing in it seems to need gravity"


def terrain_for(words: Words, side_view: bool) -> str | None:
    """The kind that a name suggests, other than plain ground."""
    kind = next((kind for kind, own in _KINDS if words & own), None)
    if side_view:
        return None if kind == "pit" else kind
    return {"water": "deep_water", "oneway": None}.get(kind or "", kind)


def guess_walls(survey: Survey, draft: Draft) -> None:
    _Walls(survey, draft).guess()


class _Walls:
    def __init__(self, survey: Survey, draft: Draft) -> None:
        self._survey, self._draft, self._side = survey, draft, draft.side_view
        self._open = [each for each in survey.grids.values() if each.cells]
        """The layers that nothing has been made of yet."""
        self._found = False
        self._wet: set[tuple[int, int, int]] = set()

    def guess(self) -> None:
        for grid in list(self._open):
            self._by_name(grid)
        self._object_layers()
        marked = self._found
        played = [each for each in self._open if not each.words & _SCENERY] or list(self._open)
        for grid in played:
            self._tiles_by_name(grid)
        if not marked:
            marked = self._by_property(played) | self._by_shape(played)
        for grid in [each for each in played if each in self._open and not marked]:
            if grid.words & (_WALLS | _GROUND if self._side else _WALLS) and grid.fullness < _FULL:
                self._solid(grid, "by its name")
        if not self._side and not marked:
            self._water(played)
            self._feet_of_tall_things(played)
        if not self._found and (played := [each for each in played if each in self._open]):
            self._by_layout(played)
        if not self._found:
            self._plain_boxes()
        for grid in self._open:
            if not any(
                key.startswith(f"{grid.name}:") for key in self._draft.tables["values"]
            ) and not _chooses_anywhere(self._draft):
                self._draft.enter("layers", grid.name, "ignore", "only to be looked at")
        if not self._found:
            self._draft.tell(_SUBJECT, 'none found; map a layer or some tiles to "solid"')

    def _layer(self, grid: Grid, use: str, why: str) -> None:
        self._draft.enter("layers", grid.name, use, why)
        self._open.remove(grid)

    def _wall(self, text: str) -> None:
        self._found = True
        self._draft.tell(_SUBJECT, text)

    def _solid(self, grid: Grid, why: str) -> None:
        self._layer(grid, "solid", why)
        self._wall(f"the layer {quote(grid.name)}, {why}")
        if self._side and any(tile.shape not in ("", "solid") for tile in grid.tiles.values()):
            self._draft.enter("values", f"{grid.name}:shape=*", "shape", "slopes and ledges, from collision shapes")

    def _by_name(self, grid: Grid) -> None:
        """Layers that were drawn to say where something is."""
        draft, kind = self._draft, terrain_for(grid.words, self._side)
        role = role_of_tiles(grid.words, grid.cells, self._side)
        if grid.kind == "values" and not (grid.words & _SCENERY and len(self._survey.grids) > 1):
            self._values(grid, kind)
        elif grid.words & _MARKERS and grid.fullness < _FULL:
            self._solid(grid, "by its name")
            if any(each.fullness >= grid.fullness for each in self._survey.grids.values() if each is not grid):
                draft.hide[grid.name] = "it seems only to mark where walls are"
        elif grid.words & (_SCENERY | _OVERHEAD):
            return
        elif kind and (grid.fullness < _FULL or not self._side):
            self._layer(grid, kind, "by its name")
            draft.tell("Terrain", f"the layer {quote(grid.name)} is {kind}")
            above = list(self._survey.grids.values())
            for other in above[above.index(grid) + 1 :] if not self._side else ():
                if other in self._open and other.words & (_WALKED_ON | _GROUND):
                    self._layer(other, "empty", f"it can be walked on, even over {quote(grid.name)}")
        elif role and grid.fullness < 0.3:
            self._layer(grid, entity_of_tiles(role, grid.tiles.values(), draft), "by its name")
            draft.tell("Objects", f"each tile of {quote(grid.name)} is {role.about}")

    def _values(self, grid: Grid, kind: str | None) -> None:
        """A value is a wall unless its name or its layer's says otherwise."""
        self._open.remove(grid)
        floor = self._commonest_inside(grid) if grid.fullness >= _FULL else None
        single = [key for key in sorted(grid.tiles) if len(grid.where[key]) == 1 and not grid.tiles[key].words]
        if len(single) < len(grid.tiles) and not any(self._survey.things()):
            for key, role in zip(single, (ROLE["player"], ROLE["exit"]), strict=False):
                self._draft.enter(
                    "values", f"{grid.name}:{key}", entity_of_tiles(role, [], self._draft), "there is only one"
                )
                self._draft.tell("Objects", f"the only {quote(key)} is {role.about}")
        for key, tile in sorted(grid.tiles.items()):
            if f"{grid.name}:{key}" in self._draft.tables["values"]:
                continue
            is_floor = bool(tile.words & {"empty", "air"}) or (key == floor and not tile.words)
            is_floor |= not self._side and bool((tile.words | grid.words) & _WALKED_ON) and not tile.words & _WALLS
            is_ledge = self._side and "platform" in tile.words
            use = self._named(grid, tile) or ("oneway" if is_ledge else "ignore" if is_floor else kind or "solid")
            self._draft.enter("values", f"{grid.name}:{key}", use, grid.count(key))
            if use == "solid":
                self._wall(f"{quote(key)} in {quote(grid.name)}")

    def _named(self, grid: Grid, tile: Tile) -> str | None:
        """The terrain or the entity that a tile's own name suggests."""
        what = f"{quote(tile.key)} in {quote(grid.name)}"
        if kind := terrain_for(tile.words, self._side):
            self._draft.tell("Terrain", f"{what} is {kind}")
        elif role := role_of_tiles(tile.words, grid.where[tile.key], self._side):
            self._draft.tell("Objects", f"{what} is {role.about}")
            return entity_of_tiles(role, [tile], self._draft)
        return kind

    def _commonest_inside(self, grid: Grid) -> str:
        """The sky from the side; from above, the floor."""
        boxes = [each.box for each in self._survey.levels]
        inner = Counter(
            key
            for (at, x, y), key in grid.cells.items()
            if boxes[at][0] < x < boxes[at][2] - 1 and boxes[at][1] < y < boxes[at][3] - 1
            if not self._side or y <= (boxes[at][1] + boxes[at][3]) / 2
        )
        return inner.most_common(1)[0][0] if inner else ""

    def _object_layers(self) -> None:
        for _, layer in self._survey.layers():
            words, name = words_of(layer.names[0]), layer.names[0]
            if layer.things and not self._survey.is_ldtk and not any(thing.tile for thing in layer.things):
                if kind := terrain_for(words, self._side):
                    self._draft.enter("layers", name, kind, "by its name")
                    self._draft.tell("Terrain", f"the shapes of {quote(name)} are {kind}")
                elif words & (_WALLS | {"ground", "terrain", "platform"}) and "moving" not in words:
                    self._draft.enter("layers", name, "shape" if self._side else "solid", "by its name")
                    self._wall(f"the shapes of {quote(name)}, by its name")

    def _tiles_by_name(self, grid: Grid) -> None:
        for key, tile in sorted(grid.tiles.items()):
            use = self._named(grid, tile)
            if not use and ":" not in key and tile.words & _WALLS:
                use = "solid"
                self._wall(f"tiles of the class {quote(key)}")
            if use:
                self._draft.enter("values", f"{grid.name}:{key}", use, f"by its name; {grid.count(key)}")

    def _by_property(self, grids: list[Grid]) -> bool:
        found = False
        for grid in grids:
            for each in _blocking(
                one for tile in grid.tiles.values() for one in (*tile.value.properties, *tile.value.traits())
            ):
                key = f"{each.name}={str(each.value).lower()}"
                self._draft.enter("values", key, "solid", "a property of the tiles")
                self._wall(f"tiles with {quote(key)}")
                found = True
        for _, layer in self._survey.layers():
            if layer.names[0] in (each.name for each in self._open) and list(_blocking(layer.properties)):
                self._solid(self._survey.grids[layer.names[0]], "by a property")
                found = True
        return found

    def _by_shape(self, grids: list[Grid]) -> bool:
        """A tileset in which only the odd tiles have shapes says nothing of the others."""
        found = False
        for grid in [
            each for each in grids if each in self._open and not each.words & _OVERHEAD - {"foreground", "fg"}
        ]:
            shaped = sum(bool(grid.tiles[key].shape) for key in grid.cells.values())
            if shaped and (not self._side or shaped > 0.5 * len(grid.cells) or grid.fullness >= _FULL):
                self._layer(grid, "shape", "each tile is what its collision shape says")
                self._wall(f"tiles with a collision shape in {quote(grid.name)}")
                found = True
        return found

    def _water(self, grids: list[Grid]) -> None:
        """Blue ground is sea, unless there is hardly any other or the objects stand in it."""
        ground = next((each for each in grids if each in self._open and each.fullness >= _FULL), None)
        if ground is None:
            return
        above = [each for each in grids[grids.index(ground) + 1 :] if each in self._open and not each.words & _OVERHEAD]
        blue = {key for key, tile in ground.tiles.items() if self._survey.blue_share(tile) > 0.55}
        wet = {cell for cell, key in ground.cells.items() if key in blue}
        sea = wet.difference(*(each.cells for each in above))
        feet = [(at, *self._survey.cell_of(thing)) for at, _, thing in self._survey.things()]
        if not sea or len(sea) > _FULL * len(ground.cells) or sum(each in sea for each in feet) > len(feet) / 2:
            return
        for key in sorted(blue, key=lambda key: (-len(ground.where[key]), key)):
            self._draft.enter("values", f"{ground.name}:{key}", "deep_water", f"mostly blue; {ground.count(key)}")
        self._wet = wet
        self._wall(f"{len(blue)} blue tiles of {quote(ground.name)}, as deep water")
        for grid in above:
            if not wet.isdisjoint(grid.cells):
                self._layer(grid, "empty", "what it puts over water is a bridge")
                self._draft.tell("Terrain", f"what {quote(grid.name)} puts over water can be walked on")

    def _feet_of_tall_things(self, grids: list[Grid]) -> None:
        """A tile that always has an overhead tile just above it is a trunk or a post."""
        overhead = {cell for each in self._survey.grids.values() if each.words & _OVERHEAD for cell in each.cells}
        for grid in (each for each in grids if each.fullness < 0.5 and not each.words & _OVERHEAD):
            free = {
                key
                for (at, x, y), key in grid.cells.items()
                if (at, x, y - 1) not in overhead or (at, x, y) in self._wet
            }
            if feet := sorted(grid.tiles.keys() - free):
                for key in feet:
                    self._draft.enter("values", f"{grid.name}:{key}", "solid", "the foot of something tall")
                self._wall(f"{len(feet)} tiles of {quote(grid.name)} at the foot of something tall")

    def _by_layout(self, grids: list[Grid]) -> None:
        sparse = [each for each in grids if each.fullness < _FULL and (self._side or not each.words & _OVERHEAD)]
        if sparse and (self._side or len(self._survey.grids) == 1 or self._encloses(sparse[-1].cells)):
            grid = max(sparse, key=lambda each: len(each.cells)) if self._side else sparse[-1]
            self._solid(grid, "which has the most tiles" if self._side else "which goes round the map")
            return
        grid = grids[0]
        if self._side:
            sky = self._commonest_inside(grid)
            self._draft.enter("values", f"{grid.name}:{sky}", "ignore", "the commonest tile above, taken for the sky")
            self._solid(grid, "but for its sky")
            return
        rim = {cell for cell in grid.cells if self._is_rim(cell)}
        inside = Counter(key for cell, key in grid.cells.items() if cell not in rim)
        outside = Counter(grid.cells[cell] for cell in rim)
        walls = sorted(
            key for key in outside if key != self._commonest_inside(grid) and inside[key] < 0.3 * inside.total()
        )
        if sum(outside[key] for key in walls) > 0.7 * len(rim) and len(walls) < len(rim) / 2:
            for key in walls:
                self._draft.enter("values", f"{grid.name}:{key}", "solid", "it goes round the map")
            self._wall(f"the tiles that go round the map: {listing(walls)}")

    def _is_rim(self, cell: tuple[int, int, int]) -> bool:
        left, top, right, bottom = self._survey.levels[cell[0]].box
        return cell[1] in (left, right - 1) or cell[2] in (top, bottom - 1)

    def _encloses(self, cells: Iterable[tuple[int, int, int]]) -> bool:
        around = sum(
            2 * (right - left + bottom - top) for left, top, right, bottom in (each.box for each in self._survey.levels)
        )
        return sum(map(self._is_rim, cells)) > around / 2

    def _plain_boxes(self) -> None:
        for _, layer in self._survey.layers():
            if layer.things and not any(thing.names or len(thing.outline) < 3 for thing in layer.things):
                self._draft.enter("layers", layer.names[0], "shape" if self._side else "solid", "shapes with no names")
                self._wall(f"the shapes of {quote(layer.names[0])}, which have no names")


def _chooses_anywhere(draft: Draft) -> bool:
    """Whether an entry chooses tiles in any layer, which an ignored layer would be left out of."""
    return any(":" not in key.partition("=")[0] for key in draft.tables["values"])


def _blocking(properties: Iterable[Property]) -> Iterable[Property]:
    for each in properties:
        said = str(each.value).lower()
        if (fold(each.name) in _BLOCKS and said in ("true", "1")) or (
            fold(each.name) in _LETS_PASS and said in ("false", "0")
        ):
            yield each
