"""The game graph format: reading, schema, rules, checks and audit."""
