"""The bubble shooter: a hexagonal board, a launcher, and bubbles that pop in matches and fall when cut off."""
