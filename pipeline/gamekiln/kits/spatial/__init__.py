"""3D games in real time: baked models in levels that are written as Python."""
