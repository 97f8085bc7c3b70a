"""Our own characters and props, modelled and animated in code, for a game that brings no models."""
