"""Asks an image server for one picture. No message from here holds the key."""

import base64
import json
import urllib.request
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import unquote, urlsplit

from gamekiln import __version__
from gamekiln.system.errors import GamekilnError
from gamekiln.system.model_calls import explained, hint_for_silence, system_trust, waited_out

_PREFIX = "GAMEKILN_IMAGE_"
_TIMEOUT_SECONDS = 300
_PAUSES = (1, 2, 4)
"""Seconds. They are few, since each sprite asks for itself and the next build tries again."""
_MAX_REPLY_BYTES = 48 * 1024 * 1024
_UNWANTED = "text, watermark, frame, scenery, shadow, blur, photograph, several characters, cropped"


@dataclass(frozen=True)
class Server:
    provider: str
    url: str
    model: str
    key: str = field(repr=False)


@dataclass
class _RefusedError(Exception):
    status: int
    body: str


def configured_server(environment: Mapping[str, str]) -> Server | None:
    """None unless the user has set one."""
    provider, url, model, key = (
        environment.get(_PREFIX + name, "").strip() for name in ("PROVIDER", "URL", "MODEL", "API_KEY")
    )
    provider = provider.lower()
    if provider == "none" or not (provider or url):
        return None
    if provider not in _PROVIDERS:
        raise GamekilnError(f"{_PREFIX}PROVIDER names no provider", f"set it to {' or '.join(_PROVIDERS)}")
    if provider == "openai" and not model:
        raise GamekilnError(f"{_PREFIX}MODEL is not set", "set it to the name of an image model that the server offers")
    try:
        parts = urlsplit(url or _PROVIDERS[provider].usual_url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.query
    except ValueError:
        usable = False
    if not usable:
        raise GamekilnError(
            f"{_PREFIX}URL is not a server's address", "write it as http://host:port or https://host/v1"
        )
    login, _, host = parts.netloc.rpartition("@")
    key = key or unquote(login)
    if not (key.isascii() and key.isprintable()):
        raise GamekilnError(f"{_PREFIX}API_KEY holds a character that no key has", "paste it again")
    return Server(provider, f"{parts.scheme}://{host}{parts.path.rstrip('/')}", model, key)


def ask_for_picture(server: Server, prompt: str, seed: int) -> bytes:
    try:
        return _PROVIDERS[server.provider].ask(server, prompt, seed)
    except _RefusedError as error:
        what, hint = explained(
            error.status, error.body, server.key, _PREFIX, f"check {_PREFIX}URL, MODEL and the prompt"
        )
        what = "".join(filter(str.isprintable, " ".join(_without_key(what, server).split())))[:300]
        raise GamekilnError(f"the image server at {server.url} {what}", hint) from None
    except (OSError, HTTPException) as error:
        reason = _without_key(str(error.reason if isinstance(error, URLError) else error), server)
        hint = hint_for_silence(reason, f"{_PREFIX}URL")
        raise GamekilnError(f"the image server at {server.url} did not answer: {reason}", hint) from None
    except (ValueError, LookupError, TypeError, AttributeError):
        hint = f"check that it speaks the {server.provider} protocol"
        raise GamekilnError(f"the image server at {server.url} answered with no picture", hint) from None


def _ask_openai(server: Server, prompt: str, seed: int) -> bytes:
    # Today's models refuse response_format, seed and any smaller size.
    body = {"model": server.model, "prompt": prompt, "n": 1, "size": "1024x1024"}
    route = "/images/generations" if urlsplit(server.url).path else "/v1/images/generations"
    picture = _post(server, route, body, f"Bearer {server.key}")["data"][0]
    if picture.get("b64_json"):
        return _decoded(picture["b64_json"])
    if urlsplit(picture["url"]).scheme not in ("http", "https"):
        raise ValueError("not a web address")
    return _send(urllib.request.Request(picture["url"]))


def _ask_a1111(server: Server, prompt: str, seed: int) -> bytes:
    body: dict[str, Any] = {"prompt": prompt, "negative_prompt": _UNWANTED, "seed": seed % 2**32, "steps": 24}
    body |= {"width": 512, "height": 512}
    if server.model:
        body["override_settings"] = {"sd_model_checkpoint": server.model}
    return _decoded(_post(server, "/sdapi/v1/txt2img", body, f"Basic {_basic(server.key)}")["images"][0])


@dataclass(frozen=True)
class _Provider:
    ask: Callable[[Server, str, int], bytes]
    usual_url: str


_PROVIDERS = {
    "openai": _Provider(_ask_openai, "https://api.openai.com/v1"),
    "a1111": _Provider(_ask_a1111, "http://127.0.0.1:7860"),
}


def _post(server: Server, route: str, body: Mapping[str, Any], authorization: str) -> Any:
    url = server.url.removesuffix(route) + route
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
    if server.key:
        # Unredirected, so that the key goes to the server that was set and to no other.
        request.add_unredirected_header("Authorization", authorization)
    return json.loads(_send(request))


def _send(request: urllib.request.Request) -> bytes:
    request.add_header("User-Agent", f"gamekiln/{__version__}")
    pauses = iter(_PAUSES)
    while True:
        try:
            with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS, context=system_trust()) as reply:
                return bytes(reply.read(_MAX_REPLY_BYTES))
        except HTTPError as error:
            with error:
                body = error.read(65536).decode(errors="replace")
            if not waited_out(error.code, body, error.headers.get("Retry-After", ""), pauses):
                raise _RefusedError(error.code, body) from None


def _decoded(text: str) -> bytes:
    """Base64, perhaps as a data URL."""
    return base64.b64decode(text.rpartition(",")[2])


def _basic(key: str) -> str:
    return base64.b64encode(key.encode()).decode()


def _without_key(text: str, server: Server) -> str:
    for secret in filter(None, (server.key, _basic(server.key), server.key.partition(":")[2])):
        text = text.replace(secret, "[key]")
    return text
