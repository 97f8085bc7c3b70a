"""A build that a newer save cancels has still done some of the work."""

import asyncio

from gamekiln.live.events import Channel
from gamekiln.live.game import LiveGame
from tests.support.games import write_game


def test_what_a_cancelled_build_did_is_told_with_the_next(tmp_path, monkeypatch):
    folder = write_game(tmp_path)

    async def tasks_told():
        game = LiveGame("game", folder, Channel(), asyncio.Semaphore(1))
        build = game.builder.web

        def cancelled_after_validate(offer, on_layer, _, saved_at):
            monkeypatch.undo()
            return build(offer, on_layer, (folder / "build/graph.json").exists, saved_at)

        monkeypatch.setattr(game.builder, "web", cancelled_after_validate)
        running = asyncio.create_task(game.run())
        await game.built()
        running.cancel()
        return [each.task for each in game.ran]

    told = asyncio.run(tasks_told())
    assert told.count("validate") == told.count("web") == 1
