"""The action kit, as the core sees it."""

from gamekiln.graph.kit import Format
from gamekiln.kits.kit import Kit


class ActionKit(Kit):
    def format(self) -> Format:
        from gamekiln.kits.action.format import ActionFormat

        return ActionFormat(self.name, self.genres)


KIT = ActionKit("action")
