"""The watch server, with the studio's routes in front of its own. The modules that they call know nothing of HTTP."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import Field
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from gamekiln.graph.model import Game
from gamekiln.live.hub import Hub
from gamekiln.live.server import PAGE_HEADERS, create_app, game_of, hub_of
from gamekiln.live.waiting import in_thread
from gamekiln.live.watch import watch
from gamekiln.studio import (
    built,
    checks,
    contents,
    folders,
    forms,
    imports,
    maps,
    overrides,
    page_files,
    projects,
    rules,
    sharing,
    sheets,
    structure,
    trying,
    undo,
    words,
)
from gamekiln.studio.guard import HEADERS, B, Body, Handler, get, post, read_body
from gamekiln.studio.jobs import task_step
from gamekiln.studio.labels import label_of
from gamekiln.studio.sources import Edit, Sources
from gamekiln.studio.state import Studio, studio_of, up_to_date
from gamekiln.system import saves
from gamekiln.web.export import PACK


class RunTask(Body):
    stage: Literal["playtest", "tune", "check"]
    runs: int = Field(3, ge=1, le=100)


def routes() -> list[Route]:
    game = "/api/games/{game}"
    from_cell = game + "/levels/{level}/from/{column:int}/{row:int}"
    return [
        get("/", _index),
        get("/studio/{name:path}", _page_file),
        get("/api/workspace", lambda request: in_thread(partial(projects.describe, studio_of(request)))),
        post("/api/games", _create),
        post("/api/restore", _restore),
        post(f"{game}/rename", _rename),
        post(f"{game}/copy", _copy),
        post(f"{game}/delete", _delete),
        post(f"{game}/title", _editing(folders.Retitle, folders.retitle)),
        get(f"{game}/game", _viewing(lambda sources, request: contents.describe(sources, _last_good(request)))),
        post(f"{game}/parameter", _editing(overrides.SetParameter, overrides.set_parameter)),
        post(f"{game}/unset", _editing(overrides.Unset, overrides.unset)),
        get(f"{game}/rules", _viewing(lambda sources, _: rules.describe(sources))),
        post(f"{game}/rules", _editing(rules.SetRule, rules.set_rule)),
        get(f"{game}/map", _viewing(_map)),
        get(f"{game}/outline", _viewing(lambda sources, _: forms.describe(sources))),
        *(post(f"{game}/{route}", _editing(*edit)) for route, edit in structure.EDITS.items()),
        post(f"{game}/reach", _unsaved_reach),
        get(f"{from_cell}/", _replay_page),
        get(f"{from_cell}/free", _viewing(lambda _, request: bool(_started_at(request)))),
        get(f"{from_cell}/{PACK}", _viewing(_pack_from_cell)),
        get(f"{game}/brief", _viewing(lambda sources, _: words.describe_brief(sources))),
        post(f"{game}/brief", _editing(words.SetBrief, words.set_brief)),
        post(f"{game}/prompt", _editing(words.SetPrompt, words.set_prompt)),
        get(f"{game}/history", _viewing(lambda sources, _: undo.describe(sources.files.root))),
        post(f"{game}/tweak", _editing(words.Say, words.say)),
        post(f"{game}/creative", _editing(Body, lambda sources, _: words.creative(sources))),
        post(f"{game}/undo", partial(_travel, is_undo=True)),
        post(f"{game}/redo", partial(_travel, is_undo=False)),
        post(f"{game}/import", _import),
        get(f"{game}/sheets/{{entity}}", _viewing(_sheet)),
        get(f"{game}/sheets/{{entity}}/picture", _viewing(_sheet_picture)),
        post(f"{game}/cut", _cut),
        get(f"{game}/checks", _viewing(lambda sources, request: checks.describe(sources, game_of(request)))),
        post(f"{game}/delete-check", _editing(checks.Delete, checks.delete)),
        get(f"{game}/checks/{{check}}/picture", _viewing(_check_picture)),
        get(f"{game}/checks/{{check}}/", _replay_page),
        get(f"{game}/checks/{{check}}/{PACK}", _viewing(_check_pack)),
        post(f"{game}/share", _share),
        get(f"{game}/shared/{{file}}", _download),
        post(f"{game}/cover", _cover),
        post(f"{game}/job", _start_job),
        post(f"{game}/cancel", _cancel_job),
        get(f"{game}/report", _viewing(lambda _, request: built.report(game_of(request)))),
        get(f"{game}/tasks", _viewing(lambda _, request: built.stages(game_of(request)))),
        get(f"{game}/built/{{path:path}}", _media),
        get(f"{game}/entities/{{entity}}/portrait", _viewing(_portrait)),
        get(f"{game}/levels/{{level}}/picture", _viewing(_level_picture)),
        get(f"{game}/levels/{{level}}/reach", _viewing(_reach)),
        get(f"{game}/replays/{{replay}}/", _replay_page),
        get(f"{game}/replays/{{replay}}/{PACK}", _viewing(_replay_pack)),
    ]


def _viewing(view: Callable[[Sources, Request], object]) -> Handler:
    """An answer waits for the build, so that it never shows the game as it was before the last edit."""

    async def handler(request: Request) -> object:
        game = await up_to_date(game_of(request))
        return await in_thread(lambda: view(Sources(game.folder, hub_of(request).folder), request))

    return handler


def _editing(model: type[B], edit: Callable[[Sources, B], object]) -> Handler:
    async def handler(request: Request) -> object:
        return await _edit(request, await read_body(request, model), edit)

    return handler


async def _edit(request: Request, wish: B, edit: Callable[[Sources, B], object]) -> object:
    game, top = game_of(request), hub_of(request).folder

    def step() -> object:
        sources = Sources(game.folder, top, wish.seen if isinstance(wish, Edit) else {})
        sources.label = label_of(wish)
        return undo.recorded(sources, lambda: edit(sources, wish), request.query_params.get("gesture", ""))

    return await studio_of(request).write(game, step)


async def _travel(request: Request, is_undo: bool) -> object:
    game, top, wish = game_of(request), hub_of(request).folder, await read_body(request, undo.Travel)
    if await in_thread(partial(undo.is_about_the_prompt, game.folder)):
        await up_to_date(game)
    return await studio_of(request).write(game, lambda: undo.travel(Sources(game.folder, top), wish, is_undo))


def _last_good(request: Request) -> Game | None:
    build = game_of(request).build
    return build.game if build else None


async def _index(request: Request) -> Response:
    return HTMLResponse(page_files.index(studio_of(request).token), headers=HEADERS)


async def _page_file(request: Request) -> Response:
    data, media_type = await in_thread(partial(page_files.part, request.path_params["name"]))
    return Response(data, headers=HEADERS, media_type=media_type)


async def _create(request: Request) -> str:
    return projects.create(studio_of(request), await read_body(request, projects.NewGame)).name


async def _rename(request: Request) -> str:
    return await folders.rename_game(studio_of(request), game_of(request), await read_body(request, folders.Rename))


async def _copy(request: Request) -> str:
    await read_body(request, Body)
    return await folders.copy_game(studio_of(request), game_of(request))


async def _delete(request: Request) -> None:
    await read_body(request, Body)
    await folders.delete_game(studio_of(request), game_of(request))


async def _restore(request: Request) -> str:
    return folders.restore_game(studio_of(request), await read_body(request, folders.Restore))


def _map(sources: Sources, request: Request) -> maps.MapView:
    return maps.describe(sources, game_of(request).build, request.query_params.get("level", ""))


async def _import(request: Request) -> object:
    wish = await read_body(request, imports.Import, imports.MOST_REQUEST_BYTES)
    return await _edit(request, wish, lambda sources, _: imports.import_files(sources, _last_good(request), wish))


def _sheet(sources: Sources, request: Request) -> object:
    return sheets.describe(sources, _last_good(request), request.path_params["entity"])


def _sheet_picture(sources: Sources, request: Request) -> Response:
    picture = sheets.picture(sources, _last_good(request), request.path_params["entity"])
    return Response(picture, headers=HEADERS, media_type="image/png")


async def _cut(request: Request) -> object:
    wish = await read_body(request, sheets.Cut)
    await up_to_date(game_of(request))
    return await _edit(request, wish, lambda sources, _: sheets.cut(sources, _last_good(request), wish))


def _check_picture(_: Sources, request: Request) -> Response:
    picture = checks.picture(game_of(request), request.path_params["check"])
    return Response(picture, headers=HEADERS, media_type="image/png")


def _check_pack(_: Sources, request: Request) -> Response:
    pack = checks.pack_playing(game_of(request), request.path_params["check"])
    return Response(pack, headers=HEADERS, media_type="application/octet-stream")


async def _share(request: Request) -> object:
    return studio_of(request).jobs.start(game_of(request), sharing.steps(await read_body(request, sharing.Share)))


async def _download(request: Request) -> Response:
    data = await in_thread(partial(sharing.download, game_of(request).folder, request.path_params["file"]))
    return Response(
        data, headers=HEADERS | {"Content-Disposition": "attachment"}, media_type="application/octet-stream"
    )


async def _cover(request: Request) -> bool:
    """It gives way to a save, and is drawn after that has been built."""
    game = game_of(request)
    draw = partial(game.builder.session.run, ["cover"], cancelled=lambda: game.is_busy)
    while (await up_to_date(game)).status != "gone":
        if not (result := await in_thread(draw)).cancelled:
            return result.ok
    return False


async def _start_job(request: Request) -> object:
    game, wish = game_of(request), await read_body(request, RunTask)
    return studio_of(request).jobs.start(game, {wish.stage: task_step(wish.stage, {"runs": wish.runs})})


async def _cancel_job(request: Request) -> None:
    studio_of(request).jobs.cancel(game_of(request))


async def _media(request: Request) -> Response:
    data, media_type = await in_thread(partial(built.media, game_of(request).folder, request.path_params["path"]))
    return Response(data, headers=HEADERS, media_type=media_type)


def _level_picture(sources: Sources, request: Request) -> Response:
    picture = built.level_picture(sources.files.root, game_of(request).build, request.path_params["level"])
    return Response(picture, headers=HEADERS, media_type="image/png")


def _portrait(sources: Sources, request: Request) -> Response:
    picture = contents.portrait(sources, _last_good(request), request.path_params["entity"])
    return Response(picture, headers=HEADERS, media_type="image/png")


def _reach(sources: Sources, request: Request) -> tuple[str, ...]:
    return built.reach(sources.files.root, game_of(request).build, request.path_params["level"])


async def _unsaved_reach(request: Request) -> tuple[str, ...]:
    wish = await read_body(request, trying.Unsaved)
    return await in_thread(lambda: trying.reach(Sources(game_of(request).folder, hub_of(request).folder), wish))


def _started_at(request: Request) -> Game:
    return trying.started_at(game_of(request).build, *(request.path_params[key] for key in ("level", "column", "row")))


def _pack_from_cell(sources: Sources, request: Request) -> Response:
    pack = trying.pack_of(sources.files.root, _started_at(request), request.path_params["level"])
    return Response(pack, headers=HEADERS, media_type="application/octet-stream")


async def _replay_page(request: Request) -> Response:
    return HTMLResponse(built.replay_page(game_of(request).name), headers=PAGE_HEADERS)


def _replay_pack(sources: Sources, request: Request) -> Response:
    path = built.playtest_replay(request.path_params["replay"])
    pack = built.pack_playing(sources.files.root, game_of(request).build, path)
    return Response(pack, headers=HEADERS, media_type="application/octet-stream")


def studio(folder: Path, port: int | None = None, open_browser: bool = True) -> None:
    """Until Ctrl-C. `folder` is a workspace, a game's folder, or one that has no game yet."""
    watch(folder, port, open_browser, make_app=_make_app, allow_empty=True)


def _make_app(hub: Hub) -> Starlette:
    app = create_app(hub, routes())
    app.state.studio = Studio(hub)
    saves.listeners.append(undo.hear)
    return app
