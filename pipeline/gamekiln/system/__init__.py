"""Files, processes, locks, the terminal and errors: what every layer stands on."""
