"""A level, from its script or its modelled file to the meshes and colliders that the engine gets."""
