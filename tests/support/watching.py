"""The real `doit watch` as a child process, and a tab with no browser behind it."""

import json
import re
import signal
import struct
import threading
import time
from contextlib import ExitStack
from http.client import HTTPConnection
from urllib.parse import urlsplit

from websockets.sync.client import connect

from gamekiln.engine.pack import read_pack
from tests.support.games import start_doit

PATIENCE_SECONDS = 60


def eventually(condition, describe=lambda: "", pause=0.02):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain\n{describe()}"
        time.sleep(pause)
    return result


def socket_to(url, **options):
    return connect(url.replace("http", "ws", 1), max_size=None, proxy=None, open_timeout=PATIENCE_SECONDS, **options)


class Watching:
    def __init__(self, folder, *arguments):
        self._follow(start_doit(folder, "watch", "--no-open", *arguments))

    def _follow(self, process):
        self.output = ""
        self.process = process
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self.url, self.port = self.wait_for(r"(http://[\d.]+:(\d+)/)").groups()

    def wait_for(self, pattern, since=0):
        def found():
            match = re.search(pattern, self.output[since:])
            assert match or self._reader.is_alive(), self.output
            return match

        return eventually(found, lambda: self.output)

    def stop(self):
        """As Ctrl-C does."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
        try:
            code = self.process.wait(30)
        finally:
            self.process.kill()
        self._reader.join()
        assert code == 0 and "Traceback" not in self.output, self.output

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def _read(self):
        with self.process.stdout as stream:
            for line in stream:
                self.output += line


class PaperTab:
    """Speaks a tab's protocol, and keeps the files that it is sent."""

    def __init__(self, url, page_version):
        self.files, self.problems, self.patches = {}, [], []
        self._open = ExitStack()
        self._socket = self._open.enter_context(socket_to(url + "live"))
        self.send(type="hello", page=page_version, build=None, files=None)

    @classmethod
    def open(cls, url):
        return cls(url, re.search(r'"version": "(\w+)"', fetch(url)[1].decode())[1])

    def send(self, **message):
        self._socket.send(json.dumps(message))

    def until(self, condition):
        """Take messages until the condition holds. Returns every problem that was shown meanwhile."""
        shown = []
        while not condition():
            message = self._socket.recv(PATIENCE_SECONDS)
            if isinstance(message, str):
                self.problems = json.loads(message)["problems"]
                shown += self.problems
            else:
                self._take(message)
        return shown

    def until_file_has(self, path, text):
        return self.until(lambda: text.encode() in self.files.get(path, b""))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._open.close()

    def _take(self, message):
        end = 4 + struct.unpack_from("<I", message)[0]
        header, files = json.loads(message[4:end]), read_pack(message[end:])
        self.files |= files
        for path in [path for path, checksum in header["files"].items() if checksum is None]:
            del self.files[path]
        if header["type"] == "swap":
            self.patches.append(header)
        self.send(type="playing")


def fetch(url, path=None, **headers):
    """Status and body. `path` is sent exactly as it is given."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.hostname, parts.port, timeout=PATIENCE_SECONDS)
    try:
        connection.request("GET", path or parts.path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()
