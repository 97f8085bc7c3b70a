"""The deckbuilder: a run of card fights over a branching map."""
