"""From a sentence to a brief to a graph, and changes made with words."""
