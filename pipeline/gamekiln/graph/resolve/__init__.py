"""From the graph as written to the resolved Game, reporting every problem on the way."""
