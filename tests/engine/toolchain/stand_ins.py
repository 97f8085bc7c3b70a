"""Small stand-ins for Godot, its export template, and the server of its releases."""

import hashlib
import io
import random
import re
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from gamekiln.engine.toolchain import official
from gamekiln.engine.toolchain.home import FILES

TEMPLATES = "Godot_v4.6.3-stable_export_templates.tpz"
LINUX = "Godot_v4.6.3-stable_linux.x86_64.zip"


def godot_script(version):
    return f'#!/bin/sh\necho asked >> "$0.log"\necho {version}\n'.encode()


def put_program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(script)
    path.chmod(0o755)
    return path


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def web_template(mark="stock"):
    return zipped({name.replace("index", "godot"): f"{mark} {name}" for name in FILES})


def release_files():
    program = godot_script("4.6.3.stable.official.abc")
    padding = random.Random(0).randbytes(2_000_000)
    windows = {f"Godot_v4.6.3-stable_win64{end}.exe": program for end in ("", "_console")}
    return {
        LINUX: zipped({LINUX.removesuffix(".zip"): program, "padding": padding}),
        "Godot_v4.6.3-stable_macos.universal.zip": zipped({"Godot.app/Contents/MacOS/Godot": program}),
        "Godot_v4.6.3-stable_win64.exe.zip": zipped(windows),
        TEMPLATES: zipped({"templates/android.apk": padding, "templates/web_nothreads_release.zip": web_template()}),
    }


class ReleaseHandler(BaseHTTPRequestHandler):
    """Redirects, as the real server does, and then serves by range unless told not to."""

    def do_GET(self):
        server, name = self.server, self.path.rpartition("/")[2]
        server.requests += 1
        if server.troubles:  # A status, or 0 to hang up without a word.
            return (status := server.troubles.pop(0)) and self.reply(status, b"", server.trouble_headers)
        if not self.path.startswith("/stored/"):
            return self.reply(302, b"", {"Location": f"/stored/{name}"})
        if name not in server.files:
            return self.reply(404, b"", {})
        data = server.files[name]
        server.asked.append(name)
        if server.ranges and (wanted := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", ""))):
            first, last = int(wanted[1]), int(wanted[2] or len(data) - 1)
            return self.reply(206, data[first : last + 1], {"Content-Range": f"bytes {first}-{last}/{len(data)}"})
        return self.reply(200, data, {})

    def reply(self, status, body, headers):
        self.send_response(status)
        for key, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(key, str(value))
        self.end_headers()
        if len(body) > 1 and self.server.breaks:
            self.server.breaks -= 1
            body = body[: len(body) // 2]
        self.server.sent += len(body)
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def release_server(folder, monkeypatch, tls=None):
    server = ThreadingHTTPServer(("127.0.0.1", 0), ReleaseHandler)
    server.files, server.ranges, server.breaks, server.sent, server.asked = release_files(), True, 0, 0, []
    server.requests, server.troubles, server.trouble_headers = 0, [], {}
    if tls:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
    server.handle_error = lambda *_: None
    checksums = folder / "sums.txt"
    lines = (f"{hashlib.sha512(data).hexdigest()}  {name}\n" for name, data in server.files.items())
    checksums.write_text("".join(lines), encoding="utf-8")
    url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}/download"
    monkeypatch.setattr(official, "RELEASE", official.Release("4.6.3", url, checksums))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
