"""The pixel font, icons and panels of the HUD and the menus."""
