"""Serves the tools over MCP: one call at a time, in a thread, so that it can tell its progress and be cancelled."""

import asyncio
import json
import os
import signal
import threading
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from functools import wraps
from inspect import getdoc, signature
from pathlib import Path
from typing import Any

from mcp.server.mcpserver import Context, Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, TextContent, ToolAnnotations

from gamekiln import __version__
from gamekiln.cli.mcp_tools import Answer, Tools
from gamekiln.graph.suggest import did_you_mean, quote
from gamekiln.live.waiting import in_thread
from gamekiln.playtest.run_server import dismiss_engines
from gamekiln.system.errors import GamekilnError

_INSTRUCTIONS = (
    "Gamekiln builds small games from graph.json, or from prompt.txt. Edit those files with your own tools; every tool "
    "here first builds what is stale. A game moves only in `run`, by the ticks that you ask for, and the same input "
    "always gives the same run."
)
_context: ContextVar[Context[Any, Any] | None] = ContextVar("context")


class Server(MCPServer[Any]):
    def __init__(self, top: Path) -> None:
        super().__init__("gamekiln", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")
        self._tools, self._turn = Tools(top), threading.Lock()
        self._arguments: dict[str, list[str]] = {}
        for tool in self._tools.all():
            name = tool.__name__
            hints = ToolAnnotations(read_only_hint=name.startswith("list_"), destructive_hint=False)
            self.add_tool(self._served(tool), description=getdoc(tool), annotations=hints, structured_output=False)
            self._arguments[name] = list(signature(tool).parameters)

    def serve(self) -> None:
        """Agents often end a server with SIGTERM, which would leave the waiting engines' temporary folders behind."""

        def end(number: int, frame: object) -> None:
            dismiss_engines()
            os._exit(128 + number)  # An orderly exit would wait for the thread that reads standard input.

        signal.signal(signal.SIGTERM, end)
        self.run()

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        """The package would drop a misspelt argument in silence."""
        known = self._arguments.get(name)
        if known is not None and (unknown := sorted(arguments.keys() - known)):
            raise ToolError(f"{name} has no argument {quote(unknown[0])}: {did_you_mean(unknown[0], known)}")
        _context.set(context)
        return await super().call_tool(name, arguments, context)

    def _served(self, tool: Callable[..., Answer]) -> Callable[..., Awaitable[CallToolResult]]:
        @wraps(tool)
        async def serve(**arguments: Any) -> CallToolResult:
            loop, context, abandoned = asyncio.get_running_loop(), _context.get(), threading.Event()
            steps = iter(range(1, 2**62))

            def progress(label: str, done: float, total: float) -> None:
                # MCP wants one number that only rises, and each of our bars starts again.
                if context and not abandoned.is_set():
                    message = f"{label} ({done / total:.0%})" if total else label
                    asyncio.run_coroutine_threadsafe(context.report_progress(next(steps), message=message), loop)

            def work() -> Answer:
                with self._turn:
                    if abandoned.is_set():
                        raise GamekilnError("the call was cancelled")
                    self._tools.cancelled, self._tools.progress = abandoned.is_set, progress
                    return tool(**arguments)

            try:
                return _result(await in_thread(work))
            except (GamekilnError, OSError) as problem:
                raise ToolError(str(problem)) from None
            finally:
                abandoned.set()

        return serve


def _result(answer: Answer) -> CallToolResult:
    text = TextContent(type="text", text=json.dumps(answer.data, ensure_ascii=False, separators=(",", ":")))
    pictures = [Image(data=png, format="png").to_image_content() for png in answer.pictures]
    return CallToolResult(content=[text, *pictures], structured_content=answer.data, is_error=not answer.ok)
