"""3D models: reading and writing glTF, posing, and baking for the game."""
