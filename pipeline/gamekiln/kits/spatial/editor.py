"""What the studio offers in a 3D game: entities to start from. A level is a script, so a new one is a copy."""

from collections.abc import Mapping
from typing import Any

from gamekiln.assets.models.request import glb_path
from gamekiln.graph.genre import Genre
from gamekiln.graph.model import Entity
from gamekiln.kits.editor import Editor, Template
from gamekiln.kits.spatial.doors import DOOR

_FOE: dict[str, Any] = {"Health": {"max_health": 1}, "Hurtbox": {}, "Hitbox": {}}
_MORTAL = ("Health", "Hurtbox")


def _thing(body: str, **components: Any) -> dict[str, Any]:
    return {"body": body, "components": components}


class SpatialEditor(Editor):
    entity_keys = ("body", "team", "tags")
    has_sprites = False
    idle_settings = ("zoom", "pixel_palette", "tile_style")

    def is_implied(self, entity: Entity) -> bool:
        return entity.components == DOOR.components

    def look(self, entity: Entity) -> tuple[str, str]:
        if use := entity.own.get("model"):
            return use["request"]["file"] or f"the model “{use['request']['kind']}”", glb_path(use["key"])
        return "unseen" if entity.own["shape"] == "none" else f"a plain {entity.own['shape']}", ""

    def portrait(self, entity: Entity, assets: Mapping[str, bytes]) -> bytes:
        from gamekiln.kits.spatial.pictures import draw_portrait

        return draw_portrait(entity, assets)

    def templates(self, genre: Genre) -> list[Template]:
        def foe(title: str, name: str, doc: str, **components: Any) -> Template:
            return Template(title, name, doc, _thing("character", **components, **_FOE), player_needs=_MORTAL)

        exits = {"rules": [{"on": "$NAME.triggered", "do": "next_level()"}]}
        return [
            foe("Patrolling enemy", "Slime", "Walks its beat.", PatrolAI={}, Movement={"max_speed": 1.5}),
            foe("Chasing enemy", "Skeleton", "Runs at a player whom it sees.", ChaseAI={}, Movement={"max_speed": 3}),
            foe("Flying enemy", "Bat", "Follows a path through the air.", FlyingAI={}),
            Template("Hazard", "Spikes", "Hurts whoever steps on it.", _thing("area", Hitbox={}), player_needs=_MORTAL),
            Template("Pickup", "Gem", "Is worth ten points.", _thing("area", Collectible={"score": 10})),
            Template("Key", "Key", 'Opens a door with key="key".', _thing("area", Collectible={"kind": "key"})),
            Template("Exit", "Flag", "Ends the level.", _thing("area", TriggerZone={}), exits),
            Template("Checkpoint", "Lantern", "Where the player comes back.", _thing("area", Checkpoint={})),
            Template("Spring", "Spring", "Throws the player upwards.", _thing("area", Spring={})),
            Template("Moving platform", "Lift", "Carries the player.", _thing("static", MovingPlatform={})),
            Template("Someone to talk to", "Villager", "Says hello.", _thing("area", Dialogue={"text": "Hello!"})),
            Template("Empty", "Thing", "A model that does nothing yet.", _thing("area")),
        ]
