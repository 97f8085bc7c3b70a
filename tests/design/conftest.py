import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.design.folders import designed

KEY = "sk-secret-0123456789"


@pytest.fixture
def fox(tmp_path):
    designed(tmp_path / "fox")
    return tmp_path / "fox"


class ModelServer(ThreadingHTTPServer):
    """Gives its `replies` in turn, and the last one from then on. Each is an answer, or a function of the handler."""

    daemon_threads = True
    key = KEY
    retry_after = "0"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.replies, self.requests, self.headers = [], [], []
        self.closing = threading.Event()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        server.headers.append(self.headers)
        reply = server.replies.pop(0) if len(server.replies) > 1 else server.replies[0]
        if self.path != "/v1/chat/completions":
            self.refuse(404, "no such route")
        elif callable(reply):
            reply(self)
        else:
            self.answer(reply if isinstance(reply, str) else json.dumps(reply))

    def answer(self, content, stop="stop", **more):
        choice = {"message": {"role": "assistant", "content": content, **more}, "finish_reason": stop}
        self.send(200, json.dumps({"choices": [choice]}))

    def refuse(self, status, message):
        self.send(status, json.dumps({"error": {"message": message}}))

    def send(self, status, body):
        self.send_response(status)
        if self.server.retry_after:
            self.send_header("Retry-After", self.server.retry_after)
        self.send_header("Content-Length", str(len(body.encode())))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def model(monkeypatch):
    """A server on loopback, set as the language model."""
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("GAMEKILN_LLM_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("GAMEKILN_LLM_MODEL", "tiny")
        monkeypatch.setenv("GAMEKILN_LLM_API_KEY", KEY)
        yield server
        server.closing.set()
        server.shutdown()
