"""Where the player can get to in a level, from the colliders and the movement numbers."""
