"""The real `gamekiln studio` as a child process, and requests to it with no browser behind them."""

import base64
import json
import os
import re
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple

from tests.support.games import write_game
from tests.support.watching import PATIENCE_SECONDS, Watching, eventually, fetch

_COMMAND = (sys.executable, "-c", "from gamekiln.cli.main import main; main()", "studio", "--no-open")
TOKEN = "X-Gamekiln-Token"


class Answer(NamedTuple):
    status: int
    value: Any

    @property
    def message(self):
        return " ".join(each["message"] for each in self.value["problems"])


class RunningStudio(Watching):
    def __init__(self, folder, port=0, env=None):
        self.folder = folder
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8", "errors": "replace"}
        self._follow(
            subprocess.Popen([*_COMMAND, "--port", str(port)], cwd=folder, env=os.environ | (env or {}), **pipes)
        )
        self.token = re.search(r'name="gamekiln-token" content="(.+?)"', fetch(self.url)[1].decode())[1]

    def add_game(self, name, graph=None, files=None):
        return self.adopt(write_game(self.folder / "games" / f".{name}", graph, files), name)

    def adopt(self, staged, name):
        """Moved in whole, as a checkout would."""
        folder = staged.rename(self.folder / "games" / name)
        eventually(lambda: name in [game["name"] for game in self.get("/api/workspace")["games"]])
        return folder

    def get(self, path):
        status, body = fetch(self.url, path)
        assert status == 200, body
        return json.loads(body)

    def post(self, path, body, **headers):
        """A header given as None is left out."""
        sent = {name: value for name, value in ({TOKEN: self.token} | headers).items() if value is not None}
        connection = HTTPConnection("127.0.0.1", int(self.port), timeout=PATIENCE_SECONDS)
        try:
            connection.request("POST", path, body if isinstance(body, bytes) else json.dumps(body), sent)
            response = connection.getresponse()
            data = response.read()
        finally:
            connection.close()
        return Answer(response.status, json.loads(data) if "json" in response.headers["Content-Type"] else data)

    def edit(self, game, route, view="game", **body):
        """As the page does: against the versions that a view has just shown."""
        seen = self.get(f"/api/games/{game}/{view}")["versions"]
        return self.post(f"/api/games/{game}/{route}", {"seen": seen, **body})


def sources(folder):
    """The bytes of every file outside build/, which is not even entered: a build may be changing it."""
    found = {}
    for place, folders, names in os.walk(folder):
        folders[:] = set(folders) - {"build", "__pycache__"}
        for path in (Path(place, name) for name in names):
            found[path.relative_to(folder).as_posix()] = path.read_bytes()
    return found


def upload(name, data):
    return {"name": name, "base64": base64.b64encode(data).decode()}


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else None
