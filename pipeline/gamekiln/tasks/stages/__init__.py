"""One module per stage: each hands what its task reads to plain stage functions, and returns the outputs."""
