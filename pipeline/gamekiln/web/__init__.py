"""The web page, its export and sharing."""
