"""2D games in real time, with one avatar on a map."""
