"""What a game's own scripts may do. Validation does not run them, so their words are the only sign of it."""

import re

from gamekiln.graph.model import Game
from gamekiln.graph.text import read_text
from gamekiln.system.files import Files

_TEXT = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_COMMENT = re.compile(rf"({_TEXT})|#.*")
_OTHER_CODE = re.compile(r"""\.(?:gd|tscn|tres)["']""")


class Scripts:
    def __init__(self, game: Game, files: Files) -> None:
        self.by_file = {path: _COMMENT.sub(r"\1", read_text(files, path)) for path in game.scripts.values()}
        self.code = "\n".join(self.by_file.values())
        self.loads_more = bool(_OTHER_CODE.search(self.code))
        """What they load may do anything."""
        self.texts = {each[1:-1] for each in re.findall(_TEXT, self.code)}

    def names_given_to(self, calls: str) -> set[str] | None:
        """The names that they may hand to what this pattern finds; None if one of those is worked out in play."""
        worked_out = rf"\b(?:{calls})\b(?!\s*(?:\.get|\.has)?[(\[]\s*&?(?:{_TEXT})\s*[,)\]])"
        if self.loads_more or re.search(worked_out, self.code):
            return None
        return self.texts if re.search(rf"\b(?:{calls})\b", self.code) else set()
