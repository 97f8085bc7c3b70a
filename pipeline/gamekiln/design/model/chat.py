"""One call to an OpenAI-compatible server. Nothing that leaves here holds the key."""

import json
import re
from typing import TYPE_CHECKING, Any

from gamekiln.design.model.server import PREFIX, Server
from gamekiln.system.errors import GamekilnError
from gamekiln.system.model_calls import explained, hint_for_silence, system_trust, waited_out

if TYPE_CHECKING:
    from openai import APIStatusError

Message = dict[str, str]

_MOST_TOKENS, _MOST_TOKENS_WITH_REASONING = 1500, 16_000
"""The first stops a weak model that rambles. A model that turns out to think gets the second."""
_LIMITS = ("max_tokens", "max_completion_tokens")
_PAUSES = (1, 2, 4, 8, 15, 30)
"""Seconds. A local server is busy for as long as it loads its model."""
_NO_KEY = "none"
"""The openai package refuses an empty key, and would take a missing one from OPENAI_API_KEY."""


class UnusableError(GamekilnError):
    """The server worked, but the model's answer is of no use. Asking again may help."""

    answer = ""


class _StillThinkingError(UnusableError):
    """The answer was cut off, and reasoning took some of its tokens."""


class Chat:
    """Remembers which options the server refuses, so that only the first call has to find out."""

    def __init__(self, server: Server, name: str, schema: dict[str, Any], temperature: float) -> None:
        self.server = server
        wanted = {"type": "json_schema", "json_schema": {"name": name, "strict": True, "schema": schema}}
        self._options: dict[str, Any] = {
            "temperature": temperature,
            "max_tokens": _MOST_TOKENS,
            "response_format": wanted,
        }

    def ask(self, messages: list[Message]) -> str:
        import openai

        server = self.server
        unset: Any = {"OpenAI-Organization": openai.Omit(), "OpenAI-Project": openai.Omit()}
        settings: dict[str, Any] = {"timeout": server.timeout, "max_retries": 0, "default_headers": unset}
        settings["http_client"], pauses = openai.DefaultHttpxClient(verify=system_trust()), iter(_PAUSES)
        with openai.OpenAI(base_url=server.url, api_key=server.key or _NO_KEY, **settings) as client:
            while True:
                request: dict[str, Any] = {"model": server.model or "default", "messages": messages, **self._options}
                try:
                    return self._content(client.chat.completions.with_raw_response.create(**request).text)
                except _StillThinkingError:
                    if self._options.get("max_tokens") != _MOST_TOKENS:
                        raise
                    self._options["max_tokens"] = _MOST_TOKENS_WITH_REASONING
                except openai.APIStatusError as refusal:
                    reply = refusal.response
                    busy = waited_out(reply.status_code, reply.text, reply.headers.get("Retry-After", ""), pauses)
                    if not busy and not self._gives_way(refusal):
                        raise self._explained(refusal) from None
                except openai.APITimeoutError:
                    raise self._failure(
                        f"did not answer within {server.timeout:g} s", f"raise {PREFIX}TIMEOUT"
                    ) from None
                except openai.APIError as problem:
                    reason = f"did not answer: {problem.__cause__ or problem}"
                    raise self._failure(reason, hint_for_silence(reason, f"{PREFIX}BASE_URL")) from None

    def _gives_way(self, refusal: "APIStatusError") -> bool:
        """Drops or replaces the option that the refusal names."""
        said, options = refusal.response.text.lower(), self._options
        if refusal.status_code not in (400, 422, 500, 501):
            return False
        if _is_overflow(said):
            # vLLM refuses a limit that its context cannot hold. With none, it uses what room there is.
            roomy = [name for name in _LIMITS if options.get(name) == _MOST_TOKENS_WITH_REASONING]
            return any(options.pop(name) for name in roomy)
        if "max_tokens" in said and options.pop("max_tokens", None):
            options["max_completion_tokens"] = _MOST_TOKENS_WITH_REASONING
        elif named := next(
            (each for each in ("temperature", "max_completion_tokens") if each in said and each in options), None
        ):
            del options[named]
        elif "response_format" in options and any(word in said for word in ("response_format", "schema", "grammar")):
            if options.pop("response_format")["type"] == "json_schema":
                options["response_format"] = {"type": "json_object"}
        else:
            return False
        return True

    def _explained(self, refusal: "APIStatusError") -> GamekilnError:
        body = refusal.response.text
        usual = f"check {PREFIX}MODEL and {PREFIX}BASE_URL, which usually ends in /v1"
        what, hint = explained(refusal.status_code, body, self.server.key, PREFIX, usual)
        if _is_overflow(body.lower()):
            hint = "give the model a context of at least 8192 tokens, or shorten the prompt"
        return self._failure(what, hint)

    def _content(self, body: str) -> str:
        try:
            completion = json.loads(body)
            choice = completion["choices"][0]
            message, stop = choice["message"], choice.get("finish_reason")
            content, refusal = message.get("content"), message.get("refusal")
            content = "".join(part["text"] for part in content) if isinstance(content, list) else content or ""
            content = self.server.without_key(content.encode(errors="replace").decode())
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._failure("answered with no chat completion", f"check {PREFIX}BASE_URL") from None
        if refusal or stop == "content_filter":
            raise self._failure(
                f"refused the request: {refusal or 'its content filter stopped it'}", "word it another way"
            )
        if stop == "length":
            kind = _StillThinkingError if _has_thought(completion, content) else UnusableError
            problem = kind("the answer was cut off at the token limit")
            problem.answer = content
            raise problem
        return content

    def _failure(self, what: str, hint: str) -> GamekilnError:
        said = "".join(filter(str.isprintable, " ".join(self.server.without_key(what).split())))[:400]
        return GamekilnError(f"the model server at {self.server.without_key(self.server.url)} {said}", hint)


def object_in(answer: str) -> dict[str, Any]:
    """The JSON object in an answer that may also hold reasoning, a code fence or chatter."""
    text = answer.rpartition("</think>")[2]
    if "<think>" not in text and (start := re.search(r'\{\s*["}]', text)):
        try:
            found = json.JSONDecoder(strict=False).raw_decode(text, start.start())[0]
            # Written out once, since an escape can spell half a character, which no file could hold.
            return dict(json.loads(json.dumps(found, ensure_ascii=False).encode(errors="replace")))
        except (ValueError, RecursionError) as problem:
            raise UnusableError(f"the answer is not valid JSON: {problem}") from None
    raise UnusableError("the answer holds no JSON object")


def _has_thought(completion: dict[str, Any], content: str) -> bool:
    """Reasoning comes in a field of its own, in tags, as a count, or only as an answer too short to fill the limit."""
    message = completion["choices"][0]["message"]
    shown = message.get("reasoning") or message.get("reasoning_content") or "think>" in content
    counted = re.search(r'"reasoning_tokens": [1-9]', json.dumps(completion.get("usage")))
    return bool(shown or counted or len(content) < _MOST_TOKENS)


def _is_overflow(said: str) -> bool:
    return "context" in said and any(word in said for word in ("length", "size", "window"))
