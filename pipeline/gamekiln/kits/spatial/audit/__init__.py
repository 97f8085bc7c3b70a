"""What rays and a marched capsule can tell of a level, without playing it."""
