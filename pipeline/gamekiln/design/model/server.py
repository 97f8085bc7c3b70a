"""The model server that the user has set, if any."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from gamekiln.system.errors import GamekilnError

PREFIX = "GAMEKILN_LLM_"
_USUAL_TIMEOUT = 180.0


@dataclass(frozen=True)
class Server:
    url: str
    model: str = ""
    key: str = field(default="", repr=False)
    timeout: float = _USUAL_TIMEOUT

    def without_key(self, text: str) -> str:
        return text.replace(self.key, "[key]") if len(self.key) >= 6 else text


def configured_server(environment: Mapping[str, str] = os.environ) -> Server | None:
    names = ("BASE_URL", "MODEL", "API_KEY", "TIMEOUT")
    url, model, key, timeout = (environment.get(PREFIX + name, "").strip() for name in names)
    if not url:
        return None
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.query
    except ValueError:
        usable = False
    if not usable:
        raise GamekilnError(f"{PREFIX}BASE_URL is not a server's address", "write it as http://host:port/v1")
    key = key or unquote(parts.password or parts.username or "")
    if not (key.isascii() and key.isprintable()):
        raise GamekilnError(f"{PREFIX}API_KEY holds a character that no key has", "paste it again")
    if timeout and not (timeout.isascii() and timeout.replace(".", "", 1).isdigit() and 0 < float(timeout) <= 86400):
        raise GamekilnError(f"{PREFIX}TIMEOUT is not a number of seconds", f"write it as {_USUAL_TIMEOUT:g}")
    path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
    address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}"
    return Server(address, model, key, float(timeout or _USUAL_TIMEOUT))
