"""`gamekiln studio`: a page over the same sources and tasks as everything else, served by the watch server."""
