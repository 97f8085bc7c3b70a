"""One module per genre, each with a `RECIPE`; `recipes` finds them."""
