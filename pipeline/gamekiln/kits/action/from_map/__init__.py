"""`gamekiln new --map`: guesses at what a map's layers, tiles and objects mean, written out as a graph."""
