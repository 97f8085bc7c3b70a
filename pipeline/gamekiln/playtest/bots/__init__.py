"""What kits that play in real time share: the rules read as goals, three skills of bot, and what their runs show."""
