"""One browser tab's connection. The tab says which files it has; it is sent what it lacks, one build at a time."""

import asyncio
import json
import struct
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.text import read_text
from gamekiln.live import events
from gamekiln.live.builds import Build, Manifest
from gamekiln.live.game import LiveGame
from gamekiln.live.waiting import in_thread
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

# The web engine never frees a sound that it has played. A reload does.
_MOST_AUDIO_BYTES = 24 * 2**20
_LONGEST_RELOAD_SECONDS = 5
_MOST_ENTRIES = 30
_CONTEXT = 60


class Hello(BaseModel):
    type: Literal["hello"]
    page: str
    build: str | None
    files: dict[str, str] | None


class Outcome(BaseModel):
    """The tab has dealt with the last build that it was sent. It refuses one whose scripts do not compile."""

    type: Literal["playing", "refused", "failed"]


class Log(BaseModel):
    type: Literal["log"]
    build: str | None
    text: str


_LATER_MESSAGE: TypeAdapter[Outcome | Log] = TypeAdapter(Annotated[Outcome | Log, Field(discriminator="type")])


class Tab:
    def __init__(self, socket: WebSocket, game: LiveGame, hello: Hello, page_version: str) -> None:
        self._socket = socket
        self._game = game
        self._files: Manifest | None = hello.files
        self._build_id = hello.build
        self._reason_to_reload = "" if hello.page == page_version else "the page is from an earlier run"
        self._page = game.builder.page
        self._in_flight: Build | None = None
        self._swapping = False
        self._reloading = False
        self._audio_bytes = 0
        self._shown: object = None

    @property
    def is_behind(self) -> bool:
        return self._in_flight is not None or self._newer_build() is not None

    async def run(self) -> None:
        self._game.viewers.add(self)
        self._game.changes.notify()
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._keep_current())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            # Not awaited, or Ctrl-C would have to wait for it. The game keeps this tab, and so the task, alive.
            self._leaving = asyncio.create_task(self._leave())

    async def _leave(self) -> None:
        if self._reloading:  # It still counts as behind until it is back, so that the smoke run waits for it.
            before = set(self._game.viewers)
            await self._game.changes.until(lambda: self._game.viewers - before, _LONGEST_RELOAD_SECONDS)
        self._game.viewers.discard(self)
        self._game.changes.notify()

    def _newer_build(self) -> Build | None:
        build = self._game.build
        return build if build and build.id != self._build_id else None

    def _problems(self) -> object:
        return self._game.diagnostics, self._game.browser_diagnostics, self._game.checks

    async def _listen(self) -> None:
        with suppress(*GONE):
            while True:
                message = _LATER_MESSAGE.validate_json(await self._socket.receive_text())
                if isinstance(message, Log):
                    await self._game.hear_browser(message.build, message.text)
                elif build := self._in_flight:
                    self._arrived(build, message.type)

    def _arrived(self, build: Build, outcome: str) -> None:
        self._in_flight = None
        if outcome == "playing":
            seconds = time.monotonic() - build.saved_at if self._swapping else None
            self._game.channel.publish(events.Playing(self._game.name, build.id, seconds))
        elif outcome == "failed":
            self._reason_to_reload = "the last build did not start"
        self._game.changes.notify()

    async def _keep_current(self) -> None:
        game = self._game

        def due() -> Build | None:
            if game.builder.page != self._page:
                self._reason_to_reload = "page/ has changed"
                return game.build
            return None if self._in_flight else self._newer_build()

        with suppress(*GONE):
            while game.status != "gone":
                if build := due():
                    if not await self._send(build):
                        return
                elif self._problems() != self._shown:
                    self._shown = self._problems()
                    problems = _overlay_entries(game.folder, [*game.diagnostics, *game.browser_diagnostics])
                    total, failed, found = game.checks
                    checks = {"total": total, "failed": failed, "problems": _overlay_entries(game.folder, found)}
                    await self._socket.send_json({"type": "problems", "problems": problems, "checks": checks})
                await game.changes.until(lambda: due() or self._problems() != self._shown or game.status == "gone")

    async def _send(self, build: Build) -> bool:
        """Whether the tab lives on."""
        have = self._files
        if reason := self._reason_to_reload or (build.reason_to_reload(have) if have else ""):
            self._game.channel.publish(events.Reloading(self._game.name, reason))
            self._reloading = True
            await self._socket.send_json({"type": "reload"})
            return False
        self._in_flight, self._swapping = build, have is not None
        self._files, self._build_id = build.manifest, build.id
        if have is None:
            title, pack = await in_thread(lambda: (build.game.name, build.live_pack()))
            await self._send_pack({"type": "start", "build": build.id, "title": title, "files": build.manifest}, pack)
            return True
        patch = build.patch(have)
        header = {"type": "swap", "build": build.id, "files": patch.checksums, "resources": patch.resources}
        await self._send_pack(header, patch.pack)
        self._audio_bytes += patch.audio_bytes
        if self._audio_bytes > _MOST_AUDIO_BYTES:
            self._reason_to_reload = "to free the memory of replaced sounds"
        return True

    async def _send_pack(self, header: dict[str, Any], pack: bytes) -> None:
        text = json.dumps(header).encode()
        await self._socket.send_bytes(b"".join([struct.pack("<I", len(text)), text, pack]))


GONE = (WebSocketDisconnect, ValidationError, KeyError, RuntimeError, OSError)
"""How starlette tells of a socket that has closed, or that sent something else than it should."""


async def serve_tab(socket: WebSocket, game: LiveGame, page_version: str) -> None:
    try:
        await socket.accept()
        hello = Hello.model_validate_json(await socket.receive_text())
    except GONE:
        return
    await Tab(socket, game, hello, page_version).run()
    with suppress(*GONE):
        await socket.close()


def _overlay_entries(folder: Path, diagnostics: Iterable[Diagnostic]) -> list[dict[str, Any]]:
    """Errors as the page's overlay shows them, each with its line of source."""
    files = Files(folder)
    errors = [each for each in dict.fromkeys(diagnostics) if each.severity == "error"]
    return [
        each.to_json() | {"place": _place(each), "excerpt": _excerpt(each, files)} for each in errors[:_MOST_ENTRIES]
    ]


def _place(diagnostic: Diagnostic) -> str:
    position = ":".join(str(part) for part in (diagnostic.file, diagnostic.line, diagnostic.column) if part)
    return f"{position}  {diagnostic.path}".strip()


def _excerpt(diagnostic: Diagnostic, files: Files) -> dict[str, str] | None:
    """The line, cut in three around the word at fault."""
    if not (diagnostic.file and diagnostic.line):
        return None
    try:
        line = read_text(files, diagnostic.file).split("\n")[diagnostic.line - 1]
    except (GamekilnError, IndexError):
        return None
    start = end = (diagnostic.column or 1) - 1
    while end < min(len(line), start + _CONTEXT) and (end == start or line[end] not in " \t,:}]"):
        end += 1
    before = line[max(0, start - _CONTEXT) : start].lstrip()
    return {"before": before, "at": line[start:end], "after": line[end : end + _CONTEXT]}
