"""Each folder here is a kit: one way of simulating a world. `registry` finds them."""
