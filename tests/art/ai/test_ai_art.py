import base64
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from gamekiln.assets.art.ai.cleanup import cut_out, pixel_art
from gamekiln.assets.art.ai.providers import configured_server
from gamekiln.assets.art.ai.stage import order_picture, picture_path
from gamekiln.assets.art.png import encode_png
from gamekiln.assets.art.sprites.look import Look
from gamekiln.graph.model import AiSprite, GeneratedSprite
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from tests.support.games import doit, ran, small_graph, snapshot, write_game
from tests.support.https import serve_https
from tests.support.scenes import pixels_of

KEY = "user:not-a-real-key-123"
REQUEST = AiSprite(prompt="A red dragon", fallback=GeneratedSprite(kind="hero", seed=7))


def painting(side=300):
    """An upright oval with a white eye, on a shaded, grainy background with a stray speck."""
    y, x = np.indices((side, side)) / side
    pixels = 250 - 45 * y[..., None] + np.random.default_rng(0).normal(0, 3, (side, side, 3))
    body = np.hypot((x - 0.4) / 0.2, (y - 0.5) / 0.3) < 1
    pixels[body] = np.dstack([220 - 60 * y, 160 * x, 120 * y])[body]
    pixels[np.hypot(x - 0.4, y - 0.4) < 0.06] = 232
    pixels[np.hypot(x - 0.9, y - 0.1) < 0.015] = 0
    return np.dstack([pixels.clip(0, 255), np.full_like(x, 255)]).astype(np.uint8)


class ImageServer(BaseHTTPRequestHandler):
    """Both protocols, as strict as the real servers."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append(body)
        picture, given = base64.b64encode(self.server.picture).decode(), self.headers["Authorization"]
        if self.server.busy:
            self.answer(self.server.busy.pop(), b"")
        elif self.server.reply:
            self.answer(*self.server.reply)
        elif self.path == "/sdapi/v1/txt2img" and given == f"Basic {base64.b64encode(KEY.encode()).decode()}":
            self.answer(200, {"images": [picture], "parameters": body, "info": "{}"})
        elif self.path != "/v1/images/generations":
            self.answer(404, {"detail": "Not Found"})
        elif given != f"Bearer {KEY}":
            self.answer(401, {"error": {"message": f"Incorrect API key provided: {given}"}})
        elif "response_format" in body or body["size"] != "1024x1024":
            self.answer(400, {"error": {"message": "Unknown parameter", "param": "response_format"}})
        else:
            self.answer(200, {"created": 1, "data": [{"b64_json": picture}]})

    def do_GET(self):
        self.server.asked.append({"authorization": self.headers["Authorization"]})
        self.answer(200, self.server.picture)

    def answer(self, status, content, headers=()):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in (("Content-Length", str(len(data))), ("Retry-After", "0"), *headers):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), ImageServer) as server:
        server.asked, server.reply, server.picture = [], None, encode_png(painting(), 0)
        server.busy = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def settings(server, **changes):
    chosen = {"PROVIDER": "openai", "URL": server.url, "MODEL": "painter", "API_KEY": KEY} | changes
    return {f"GAMEKILN_IMAGE_{name}": value for name, value in chosen.items()}


def order(folder, server, **changes):
    return order_picture("Dragon", REQUEST, Look(), Files(folder), settings(server, **changes))


@pytest.mark.parametrize(
    ("provider", "route", "sent"),
    [
        ("openai", "", {"model": "painter", "n": 1}),
        ("OpenAI", "/v1/", {"model": "painter"}),
        ("a1111", "/", {"seed": 7, "width": 512, "override_settings": {"sd_model_checkpoint": "painter"}}),
    ],
)
def test_each_provider_delivers_a_picture(tmp_path, server, provider, route, sent):
    delivery = order(tmp_path, server, PROVIDER=provider, URL=server.url + route, API_KEY=KEY + "\r\n")
    assert pixels_of(delivery.picture).shape == (256, 256, 4)
    (asked,) = server.asked
    assert asked["prompt"].startswith("A red dragon")
    assert {name: asked[name] for name in sent} == sent


def test_the_key_follows_neither_a_link_nor_a_redirect(tmp_path, server):
    server.reply = (200, {"data": [{"url": f"{server.url}/picture.png"}]})
    assert order(tmp_path, server).picture
    server.reply = (302, b"", [("Location", f"{server.url}/elsewhere")])
    assert order(tmp_path, server).problem
    assert server.asked[1::2] == [{"authorization": None}] * 2


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((401, {"error": {"message": f"Incorrect API key {KEY[:-3]}"}}), "does not accept the key"),
        ((429, {"error": {"message": f"Slow down, {KEY}"}}), "429: Slow down, [key]"),
        ((403, {"error": {"message": f"Verify the organization of {KEY[:-3]}"}}), "403: Verify the organization of"),
        ((500, b"<html>"), "answered 500"),
        ((200, b"<html>"), "no picture"),
        ((200, {"data": []}), "no picture"),
        ((200, {"data": [{"url": "picture.png"}]}), "no picture"),
        ((200, {"data": [{"b64_json": "AAAA"}]}), "not an image"),
        ((200, {"data": [{"b64_json": base64.b64encode(encode_png(painting()[:9, :9])).decode()}]}), "but background"),
    ],
)
def test_a_failure_is_a_warning_without_the_key(tmp_path, server, reply, message):
    server.reply = reply
    delivery = order(tmp_path, server)
    assert (delivery.picture, delivery.problem.severity) == (None, "warning")
    assert message in delivery.problem.message
    assert "not-a-real" not in repr(delivery)


def test_a_busy_server_is_asked_again(tmp_path, server):
    server.busy = [429, 503]
    assert order(tmp_path, server).picture and len(server.asked) == 3


def test_a_server_is_trusted_once_the_system_trusts_it(tmp_path, server, monkeypatch):
    trust, url = serve_https(server, tmp_path, monkeypatch), server.url.replace("http", "https")
    assert "trust store" in order(tmp_path, server, URL=url).problem.hint
    trust()
    assert order(tmp_path, server, URL=url).picture


def test_a_server_that_hangs_up(tmp_path, server, monkeypatch):
    monkeypatch.setattr(ImageServer, "answer", lambda *_: None)
    problem = order(tmp_path, server, URL=server.url.replace("//", f"//{KEY}@"), API_KEY="").problem
    assert f"{server.url} did not answer" in problem.message
    assert "not-a-real" not in repr(problem)


@pytest.mark.parametrize(
    ("name", "value"), [("PROVIDER", "paint"), ("MODEL", ""), ("URL", "host:80"), ("API_KEY", "a\nb")]
)
def test_a_wrong_setting_is_named(server, name, value):
    with pytest.raises(GamekilnError, match=f"GAMEKILN_IMAGE_{name}"):
        configured_server(settings(server, **{name: value}))


def test_no_server_is_chosen_unless_one_is_set(server):
    assert configured_server({"OPENAI_API_KEY": "x", "GAMEKILN_IMAGE_API_KEY": "x"}) is None
    assert configured_server(settings(server, PROVIDER="none")) is None


def test_the_file_is_keyed_by_the_request_and_not_by_the_size_of_pixels():
    path = picture_path(REQUEST, Look())
    assert path.startswith("assets/ai/a-red-dragon-")
    assert path == picture_path(REQUEST, Look(pixel_size=1, palette="pico8"))
    assert path != picture_path(AiSprite(prompt=REQUEST.prompt, fallback=GeneratedSprite(kind="hero")), Look())


def test_a_painting_becomes_pixel_art():
    subject = cut_out(painting(), "a.png")
    assert np.abs(np.array(subject.shape[:2]) - [180, 120]).max() <= 4
    art = pixel_art(subject, 24, 32)
    assert art.shape == (32, 22, 4)
    assert set(np.unique(art[..., 3])) == {0, 255}
    assert 8 < len(np.unique(art[art[..., 3] > 0], axis=0)) <= 16
    assert art[11, 11].min() > 200, "the eye is not background"
    assert art[2, 2, 3] == 0
    with pytest.raises(GamekilnError, match="nothing but background"):
        cut_out(np.full((64, 64, 4), 255, np.uint8), "a.png")


def test_a_build_falls_back_then_pays_once_and_a_clone_needs_no_provider(tmp_path, server):
    graph = small_graph()
    del graph["entities"]["Player"]["shape"]
    graph["entities"]["Player"]["sprite"] = {"ai": {"prompt": "a red dragon", "kind": "hero"}}
    game, env = write_game(tmp_path / "game", graph), settings(server)

    server.reply = (503, {"error": {"message": f"overloaded {KEY}"}})
    output = doit(game, "sprites", env=env)
    assert "W_AI_SPRITE" in output
    assert KEY not in output
    assert not any(KEY.encode() in path.read_bytes() for path in game.rglob("*") if path.is_file())
    fallback = snapshot(game, "assets")

    server.reply = None
    assert "W_AI_SPRITE" not in doit(game, "sprites", env=env)
    drawn = snapshot(game, "assets")
    assert drawn["assets/sprites/Player.png"] != fallback["assets/sprites/Player.png"]
    assert {"idle", "run", "die"} <= json.loads(drawn["assets/sprites/Player.sprite.json"])["animations"].keys()
    assert not ran(game, "sprites", env=env)

    clone = shutil.copytree(game, tmp_path / "clone", ignore=shutil.ignore_patterns("build"))
    doit(clone, "sprites")
    assert snapshot(clone, "assets") == drawn
    assert len(server.asked) == 4 + 1
