"""Turn-based games: plain data, rules that change it a move at a time, and one search that plays them."""
