"""One module per theme, each with a `THEME`: its colours, drawings and vista."""
