"""A platformer with a gem that only the dash gets to, and then a level that needs the first one's key."""

NO_DASH = {"entities": {"Player": {"components": {"PlatformerMovement": {"dash_speed": 0}}}}}


def without(*components, base=None):
    kept = base["entities"]["Player"]["components"] if base else {}
    return {"entities": {"Player": {"components": kept | dict.fromkeys(components)}}}


def chasm(gap=7, step=0, enemy="s"):
    """The far side is `step` tiles higher."""
    near = ["." * 10] * 6 + [".E.k.P....", "#" * 10, "#" * 10]
    far = ["." * 8] * (6 - step) + [f"...g..{enemy}."] + ["#" * 8] * (2 + step)
    return [left + "." * gap + right for left, right in zip(near, far, strict=True)]


def chasm_game():
    body, area = (
        {"shape": {"type": "rect", "size": [16, 32]}},
        {"body": "area", "shape": {"type": "rect", "size": [16, 16]}},
    )
    hurt = {"Health": {}, "Hurtbox": {}}
    hero = {"PlayerInput": {}, "PlatformerMovement": {"dash_speed": 700}, "Stomp": {}}
    return {
        "name": "Chasm",
        "genre": "platformer",
        "entities": {
            "Player": body | {"components": hero | hurt},
            "Slime": body
            | {"components": {"PatrolAI": {}, "PlatformerMovement": {"max_speed": 9}, "Hitbox": {}} | hurt},
            "Gem": area | {"components": {"Collectible": {"kind": "gem", "score": 100}}},
            "Key": area | {"components": {"Collectible": {"kind": "key"}}},
            "Door": {
                "body": "static",
                "shape": {"type": "rect", "size": [32, 32]},
                "components": {"Lock": {"key": "key"}},
            },
            "Exit": area | {"components": {"TriggerZone": {}}},
        },
        "legend": {"#": "solid", "P": "Player", "s": "Slime", "g": "Gem", "k": "Key", "D": "Door", "E": "Exit"},
        "levels": [
            {"name": "chasm", "map": chasm()},
            {"name": "vault", "map": ["##########", ".....D....", ".P...D..E.", "##########"]},
        ],
        "rules": [{"on": "Exit.triggered", "do": "next_level()"}],
    }
