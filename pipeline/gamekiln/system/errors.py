"""The one family of errors that users see. Only the edge (command line, task reporter, server) prints them."""


class GamekilnError(Exception):
    """Something the user can put right: what is wrong, and apart from that, how to fix it."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.message}\n  hint: {self.hint}" if self.hint else self.message
