"""Small games that use everything the presentation shows."""


def thing(body="area", **components):
    return {"body": body, "sprite": "auto", "components": components}


def keep():
    """Two levels. The first holds one of each mechanic behind the player, and its exit is a short walk to the right."""
    hero = {"PlayerInput": {}, "PlatformerMovement": {"dash_speed": 600}, "Health": {}, "Hurtbox": {}, "Weapon": {}}
    foe = {"PlatformerMovement": {"max_speed": 40}, "PatrolAI": {"jump_interval": 1}, "Hurtbox": {}, "Hitbox": {}}
    legend = {"#": "solid", "P": "Knight", "c": "Coin", "E": "Exit", "K": "Key", "D": "Door", "s": "Switch"}
    legend |= {"W": "Wizard", "m": "Slime", "B": "Dragon", "^": "Spring", "C": "Checkpoint", "x": "Crumble"}
    return {
        "name": "Keep",
        "genre": "platformer",
        "credits": ["Made for a test"],
        "entities": {
            "Knight": thing("character", **hero),
            "Bullet": thing(Projectile={}, Hitbox={}),
            "Coin": thing(Collectible={"score": 5}),
            "Key": thing(Collectible={"kind": "key", "score": 0}),
            "Exit": thing(TriggerZone={}),
            "Door": thing("static", Gate={}),
            "Switch": thing(Switch={"target": "Door"}),
            "Spring": thing(Spring={}),
            "Checkpoint": thing(Checkpoint={}),
            "Crumble": thing("static", CrumblingPlatform={"delay": 0.2, "respawn_time": 1}),
            "Wizard": thing(
                Dialogue={"opens": "interact", "text": "Hello.", "pages": ["Well?"], "choices": ["A", "B"]}
            ),
            "Slime": thing("character", **foe, Health={"max_health": 1}),
            "Dragon": thing("static", Health={"max_health": 10}, Hurtbox={}, Boss={"wake_radius": 100}),
        },
        "levels": [
            {"name": "yard", "legend": legend, "map": [*["." * 70] * 20, YARD.ljust(70, "."), "#" * 70]},
            {
                "name": "hall",
                "theme": "night",
                "legend": legend,
                "map": ["............", "............", ".P...c....E.", "#" * 12],
            },
        ],
        "rules": [
            {"on": "Exit.triggered", "do": "next_level()"},
            {"on": "Wizard.chosen", "do": "set_var('answer', event.choice)"},
            {"on": "Coin.collected", "do": "message('שלום')"},
            {"on": "Knight.jumped", "do": ["shake(randf())", "freeze(0.05)", "Knight.squash_stretch(0.3, 0.2)"]},
            {"on": "GameState.second_passed", "do": "sound('blip')"},
            {"on": "Knight.fired", "do": "set_var('pose', self.Animator.state)"},
        ],
    }


YARD = "..B...........m..m..x.D.s.K.C.^.W....P..c...E"


def arena():
    """A target straight above the player, which only an aimed shot can hit."""
    hero = {"PlayerInput": {}, "TopDownMovement": {"dash_speed": 500}, "Weapon": {"spread_deg": 0}, "Aim": {}}
    return {
        "name": "Arena",
        "genre": "topdown",
        "entities": {
            "Robot": thing("character", **hero),
            "Bullet": thing(Projectile={}, Hitbox={}),
            "Turret": thing("static", Health={"max_health": 1}, Hurtbox={}) | {"team": "enemy"},
        },
        "level": {
            "legend": {"#": "solid", "P": "Robot", "T": "Turret"},
            "map": ["#" * 13, "#.....T.....#", *["#...........#"] * 2, "#.....P.....#", "#...........#", "#" * 13],
        },
        "rules": [{"on": "Turret.died", "do": "add_score(1)"}],
    }
