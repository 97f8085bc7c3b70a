"""The bots' part of a 3D game: what affects play, their plan, the report and the heatmap."""
