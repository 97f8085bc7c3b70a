"""What a request for a change does to an action game."""
