"""One module per genre, each with a `GENRE`; `registry` finds them."""
