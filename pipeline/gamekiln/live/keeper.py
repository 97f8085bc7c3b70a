"""Writes the replays and checks that a page asks to keep. It only ever adds files, to two folders."""

import asyncio
import itertools
import os
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from gamekiln.engine.toolchain import find_godot
from gamekiln.graph.text import composed
from gamekiln.live import events
from gamekiln.live.builds import Build
from gamekiln.live.game import LiveGame
from gamekiln.live.recorded import Draft, Drafts
from gamekiln.live.stretches import Stretch
from gamekiln.live.waiting import in_thread
from gamekiln.live.wins import Win
from gamekiln.playtest.scripted import dismiss_engines
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, names_in, portable
from gamekiln.system.saves import Save, announce

MOST_REQUEST_BYTES = 8 * 2**20
MOST_GUEST_FILES = 20
MOST_GUEST_BYTES = 10 * 2**20
_MOST_WAITING = 4
_LONGEST_UPLOAD_SECONDS = 120
_LONGEST_STEM = 48

_WISH: TypeAdapter[Win | Stretch] = TypeAdapter(Annotated[Win | Stretch, Field(discriminator="kind")])


class GuestAllowance:
    """What other machines may write between them, in one run of watch."""

    def __init__(self) -> None:
        self._sizes: list[int] = []

    def spend(self, sizes: list[int]) -> None:
        if len(self._sizes + sizes) > MOST_GUEST_FILES or sum(self._sizes + sizes) > MOST_GUEST_BYTES:
            limit = f"{MOST_GUEST_FILES} files and {MOST_GUEST_BYTES // 2**20} MB"
            raise GamekilnError(f"other machines may add only {limit}", "restart `doit watch` to allow as much again")
        self._sizes += sizes


class Keeper:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._allowance = GuestAllowance()

    async def answer(self, request: Request, game: LiveGame) -> Response:
        # Any other Origin has been refused by now, and a browser always names one in a POST.
        if "origin" not in request.headers:
            return _refusal(403, "this request did not come from the game's page")
        length = request.headers.get("content-length", "")
        if "transfer-encoding" in request.headers or not length.isdecimal() or int(length) > MOST_REQUEST_BYTES:
            return _refusal(413, "the recording is too long")
        if self._waiting >= _MOST_WAITING:
            return _refusal(429, "other recordings are being tried", "try again in a moment")
        self._waiting += 1
        try:
            body = await asyncio.wait_for(request.body(), _LONGEST_UPLOAD_SECONDS)
            wish = await in_thread(partial(_WISH.validate_json, body))
            return JSONResponse(await self._grant(wish, game, _guest(request)))
        except (ValidationError, ClientDisconnect, TimeoutError):
            return _refusal(400, "the recording cannot be read", "reload the page")
        except GamekilnError as problem:
            return _refusal(422, problem.message, problem.hint)
        finally:
            self._waiting -= 1

    async def _grant(self, wish: Win | Stretch, game: LiveGame, guest: str) -> dict[str, object]:
        await game.changes.until(lambda: not game.is_busy or game.status == "gone")
        if not (build := game.build) or game.status == "gone":
            raise GamekilnError("there is no build of the game to play it on")
        if isinstance(wish, Stretch) and wish.is_preview:
            return {"expect": await in_thread(partial(wish.expectations, build, game.folder))}
        async with self._turn:
            drafts = await in_thread(partial(_drafts, wish, build, game.folder))
            there = [await in_thread(partial(_twin, game.folder, draft)) for draft in drafts.files]
            if guest:
                self._allowance.spend(
                    [len(draft.data) for draft, twin in zip(drafts.files, there, strict=True) if not twin]
                )
            paths = [twin or _add(game, draft, guest) for draft, twin in zip(drafts.files, there, strict=True)]
            kept = zip(paths, drafts.files, there, strict=True)
            if added := {path: Save(None, draft.data) for path, draft, twin in kept if not twin}:
                await in_thread(partial(announce, game.folder, added))
        return {"files": paths, "is_new": not all(there), "remark": drafts.remark}


KEEPER = Keeper()


def _refusal(status: int, message: str, hint: str = "") -> Response:
    return JSONResponse({"message": message, "hint": hint}, status)


def _guest(request: Request) -> str:
    """The other machine's address. A connection from this one has the same address at both ends."""
    address = request.client.host if request.client else "another machine"
    return "" if address == request.scope["server"][0] else address


def _drafts(wish: Win | Stretch, build: Build, root: Path) -> Drafts:
    try:
        return wish.drafts(build, root, find_godot().command)
    finally:
        dismiss_engines(build.pack)


def _twin(root: Path, draft: Draft) -> str:
    """The file that holds the same already, if one does."""
    files = Files(root)
    for name in files.names(draft.folder, ".json"):
        with suppress(GamekilnError):
            if draft.is_same(files.read(f"{draft.folder}/{name}")):
                return f"{draft.folder}/{name}"
    return ""


def _add(game: LiveGame, draft: Draft, guest: str) -> str:
    try:
        path = f"{draft.folder}/{_create(game.folder / draft.folder, draft)}"
    except OSError as problem:
        message = f"nothing can be written in {draft.folder}/: {problem.strerror}"
        raise GamekilnError(message, "check that it is a folder, and its permissions") from None
    game.channel.publish(events.Kept(game.name, path, guest))
    return path


def _create(folder: Path, draft: Draft) -> str:
    """Names that differ only in letter case count as taken, since they are one on other systems."""
    words = re.findall(r"[^\W_]+", composed(draft.stem).lower().removesuffix(".json"))
    stem = portable("-".join(words)[:_LONGEST_STEM].rstrip("-") or "play")
    folder.mkdir(exist_ok=True)
    taken = {composed(name).casefold() for name in names_in(str(folder), ())}
    names = itertools.chain([f"{stem}.json"], (f"{stem}-{number}.json" for number in itertools.count(2)))
    name = next(name for name in names if name.casefold() not in taken)
    stream = open(folder / name, "xb")  # noqa: SIM115
    try:
        with stream:
            stream.write(draft.data)
    except OSError:
        os.unlink(folder / name)
        raise
    return name
