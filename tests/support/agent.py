"""`gamekiln mcp` as a child process, spoken to with the mcp package's own client."""

import os
import sys
from contextlib import contextmanager
from functools import partial

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters


class Agent:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def start(self, tool, progress=None, **arguments):
        """A future, which can be cancelled."""
        return self.portal.start_task_soon(partial(self.client.call_tool, tool, arguments, progress_callback=progress))

    def result(self, tool, fails=False, **arguments):
        result = self.start(tool, **arguments).result()
        assert result.is_error == fails, result.content[0].text
        return result

    def call(self, tool, **arguments):
        return self.result(tool, **arguments).structured_content

    def refusal(self, tool, **arguments):
        return self.result(tool, fails=True, **arguments).content[0].text


@contextmanager
def agent_in(folder):
    start = ["-c", "from gamekiln.cli.main import main; main()", "mcp"]
    server = StdioServerParameters(command=sys.executable, args=start, cwd=folder, env=dict(os.environ))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield Agent(portal, client)
