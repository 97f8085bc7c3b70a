"""What the bots are told of an action game, and what is made of their runs."""
