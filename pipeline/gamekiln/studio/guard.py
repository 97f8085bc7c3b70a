"""How every route of the studio takes a request and gives an answer. Host and Origin are checked before this."""

import json
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import to_jsonable_python
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, error
from gamekiln.studio.state import studio_of
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import lies_inside

TOKEN_HEADER = "X-Gamekiln-Token"
HEADERS = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
}
_MOST_BYTES = 2**20

Handler = Callable[[Request], Awaitable[object]]


class Body(BaseModel):
    """What a request holds."""

    model_config = ConfigDict(extra="forbid")

    confirmed: bool = False
    """The user has said yes to what this request made the studio ask."""


B = TypeVar("B", bound=Body)


class Refusal(GamekilnError):
    def __init__(self, status: int, message: str, hint: str = "") -> None:
        super().__init__(message, hint)
        self.status = status


def get(path: str, handler: Handler) -> Route:
    return Route(path, _answering(handler), methods=["GET"])


def post(path: str, handler: Handler) -> Route:
    """Whatever changes anything is a POST, and needs the token that only the studio's own page can read."""

    async def with_token(request: Request) -> object:
        given = request.headers.get(TOKEN_HEADER, "").encode()
        if not secrets.compare_digest(given, studio_of(request).token.encode()):
            raise Refusal(403, "this request did not come from the studio's page", "reload the page")
        return await handler(request)

    return Route(path, _answering(with_token), methods=["POST"])


async def read_body(request: Request, model: type[B], limit: int = _MOST_BYTES) -> B:
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > limit:
            raise Refusal(413, "the request is too large", "send less at a time")
    try:
        body = model.model_validate_json(data)
        json.dumps(body.model_dump(), allow_nan=False)  # pydantic lets them through inside a value of any type.
        return body
    except ValidationError as problem:
        first = problem.errors()[0]
        raise Refusal(400, f"{'.'.join(map(str, first['loc'])) or 'the request'}: {first['msg'].lower()}") from None
    except ValueError:
        raise Refusal(400, "the request holds a number that is not finite") from None


def inside(top: Path, path: Path) -> Path:
    """`path`, unless it leads out of `top`, by `..` or by a link."""
    if not lies_inside(top, path):
        raise Refusal(403, f"{path.name} lies outside {top.name}, so the studio leaves it alone", "use a text editor")
    return path


def _answering(handler: Handler) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            answer = await handler(request)
        except DiagnosticError as problem:
            return _problems(422, problem.diagnostics)
        except GamekilnError as problem:
            status = problem.status if isinstance(problem, Refusal) else 422
            return _problems(status, [error("", "", problem.message, problem.hint)])
        except HTTPException as problem:
            return _problems(problem.status_code, [error("", "", problem.detail)])
        except ClientDisconnect:
            return Response(status_code=400)
        except OSError as problem:
            name = Path(problem.filename).name if problem.filename else "a file"
            return _problems(500, [error("", "", f"{name}: {problem.strerror}", "check the disk and its permissions")])
        return answer if isinstance(answer, Response) else _json(200, answer)

    return endpoint


def _problems(status: int, problems: list[Diagnostic]) -> Response:
    return _json(status, {"problems": problems})


def _json(status: int, value: object) -> Response:
    return Response(json.dumps(to_jsonable_python(value)), status, HEADERS, "application/json")
