"""A folder for each genre, with its `GENRE`, and a `recipe.py` if a sentence can make one."""
