"""The genres of the deckbuilder's kit."""
