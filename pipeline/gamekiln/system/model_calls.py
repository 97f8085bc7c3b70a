"""What calls to language and image models share: whom to trust, when to ask again, and what a refusal means."""

import json
import re
import ssl
import time
from collections.abc import Iterator

_BUSY = (429, 503)
_LONGEST_WAIT_SECONDS = 60
_QUOTED_RUN = 6


def system_trust() -> ssl.SSLContext:
    """The system's certificates, which hold a company's own, and those that SSL_CERT_FILE names."""
    import truststore

    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.set_default_verify_paths()
    return context


def waited_out(status: int, body: str, retry_after: str, pauses: Iterator[float]) -> bool:
    """If the server is only busy and a pause is left, waits for that long, or for as long as the server asks."""
    pause = next(pauses, None) if status in _BUSY and not _is_out_of_credit(body) else None
    if pause is not None and re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        pause = float(retry_after)
    if pause is None or pause > _LONGEST_WAIT_SECONDS:
        return False
    time.sleep(pause)
    return True


def explained(status: int, body: str, key: str, prefix: str, usual_hint: str) -> tuple[str, str]:
    """What the server did, and a hint. `prefix` begins the names of its settings."""
    said = _message_in(body)
    if status == 401:
        return "answered 401: it does not accept the key", f"check {prefix}API_KEY"
    if status == 403:
        said = _without_parts_of(key, said)
        hint = f"check that {prefix}API_KEY may use {prefix}MODEL, and that no proxy or regional block is in the way"
    elif _is_out_of_credit(body):
        hint = "check the account's credit and limits"
    else:
        hint = "try again later" if status == 429 or status >= 500 else usual_hint
    return f"answered {status}: {said}" if said else f"answered {status}", hint


def hint_for_silence(reason: str, url_setting: str) -> str:
    if "certificate" in reason.lower():
        return f"check {url_setting}, or add the server's certificate authority to the system's trust store"
    return f"start it, or check {url_setting}"


def _message_in(body: str) -> str:
    """Servers answer in JSON of several shapes, and a proxy with a page."""
    try:
        said = json.loads(body)
    except (ValueError, RecursionError):
        title = re.search(r"<title>([^<]*)", body, re.IGNORECASE)
        return title[1] if title else body
    for name in ("detail", "error", "message"):
        said = said.get(name) or said if isinstance(said, dict) else said
    return str(said)


def _is_out_of_credit(body: str) -> bool:
    """OpenAI answers 429 for this too, and no wait mends it."""
    return "insufficient_quota" in body


def _without_parts_of(key: str, said: str) -> str:
    """The reply to a wrong key tends to quote some of it."""
    runs = [key[at : at + _QUOTED_RUN] for at in range(len(key) - _QUOTED_RUN + 1)]
    return " ".join("[key]" if any(run in word for run in (*runs, "***")) else word for word in said.split()[:100])
