"""Makes maps: terrain first, with marked places that the cast then fills."""
