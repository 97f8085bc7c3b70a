"""What each component offers, read from its GDScript."""
