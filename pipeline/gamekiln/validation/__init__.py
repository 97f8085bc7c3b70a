"""The validate stage: it joins the graph to the kits and to the readers of art, sound and maps."""
