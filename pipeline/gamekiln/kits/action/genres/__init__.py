"""One module for each genre, with a `GENRE`."""
