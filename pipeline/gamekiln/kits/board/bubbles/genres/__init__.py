"""The board kit's genres, one module each."""
