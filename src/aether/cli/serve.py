"""`aether serve`: worlds over HTTP, and the page."""

import json
import os
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aether import AetherValidationError, ModelLimits
from aether.cli import models, module_files, screen, stores, updates, urls
from aether.cli.sources import Source, saves_folder
from aether.content.origins import ORIGIN
from aether.content.updating.fingerprints import LAST_READ, matches

if TYPE_CHECKING:
    from aether.server import Host

DEFAULT_PORT = 8765
SHORTEST_TOKEN = 16
EXIT_WITH_PARENT = "--exit-with-parent"
NEEDS_EXTRA = 'The server needs FastAPI and Uvicorn. In the checkout, run: pip install ".[server]"'


def serve(
    scenarios: Annotated[
        list[str] | None, typer.Argument(metavar="[SCENARIO]...", help="What to offer. By default, the bundled ones.")
    ] = None,
    save: Annotated[str | None, typer.Option(metavar="FILE|URL", help="By default, DATABASE_URL or a file.")] = None,
    module: module_files.Files = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free one.")] = DEFAULT_PORT,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Any but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[
        str | None, typer.Option("--token", envvar="AETHER_TOKEN", metavar="TOKEN", help="The author's token.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Another site whose pages may call. It may be repeated.")
    ] = None,
    limit: Annotated[
        list[str] | None, typer.Option(metavar="NAME=N", help="Change a limit, as in ticks=60. It may be repeated.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Say that it is ready in JSON, as --port 0 does.")] = False,
    exit_with_parent: Annotated[
        bool, typer.Option(EXIT_WITH_PARENT, help="Stop when the program that started this one has ended.")
    ] = False,
    model: models.Name = None,
    base_url: models.BaseUrl = None,
    voice: models.Voice = None,
    model_timeout: models.Timeout = 60,
    temperature: models.Temperature = None,
    max_reply_tokens: models.MaxReplyTokens = None,
    embeddings: models.EmbeddingsName = None,
    embeddings_url: models.EmbeddingsUrl = None,
) -> None:
    """Serve worlds over HTTP, with a page to play them and see inside."""
    try:
        from aether.server import Host, Limits, running
        from aether.server.app import create_app
        from aether.server.guard import is_loopback
        from aether.server.parent_process import Parents
    except ImportError as error:
        raise AetherValidationError(f"{NEEDS_EXTRA} ({error})") from None

    parents = Parents(EXIT_WITH_PARENT) if exit_with_parent else None
    if token is None and not is_loopback(host):
        raise AetherValidationError(
            f"Other machines could reach {host or 'every address'}, so it needs a token. Set AETHER_TOKEN to a secret."
        )
    if token is not None and not (len(token) >= SHORTEST_TOKEN and all("!" <= each <= "~" for each in token)):
        raise AetherValidationError(f"A token has at least {SHORTEST_TOKEN} ASCII characters, and no spaces.")
    origins, limits = list(map(_origin, allow_origin or ())), Limits.parsed(limit or ())
    modules = module_files.loaded(module)
    chat = models.named(model, base_url, temperature=temperature, max_reply_tokens=max_reply_tokens)
    by_meaning = models.embeddings_named(embeddings, embeddings_url, base_url)
    with running.listen(host, port) as listener, stores.opened(_place(save)) as store:
        timeout = ModelLimits(timeout=model_timeout)
        worlds = Host(
            store,
            _offered(scenarios),
            modules=modules,
            model=chat,
            model_limits=timeout,
            limits=limits,
            embeddings=by_meaning,
            voice=models.voice_of_a_new_game(voice, chat),
        )
        _update_worlds(worlds, _offered(scenarios) or {name: name for name in worlds.scenarios})
        app, url = create_app(worlds, token=token, origins=origins), running.url_of(listener)
        if as_json or not port:
            ready = {"ready": True, "url": url, "port": listener.getsockname()[1], "pid": os.getpid()}
            print(json.dumps(ready))
        else:
            screen.say(f"Serving {', '.join(worlds.scenarios)} at {url}")
            screen.note(f"Worlds are saved in {store.name}")
            screen.note(f"The API is described at {url}/openapi.json. To stop, press Ctrl+C.")
        sys.stdout.flush()
        running.run(app, listener, parents.wait_for_an_end if parents else None)


def _update_worlds(host: "Host", offered: dict[str, str]) -> None:
    """Those that were made from a scenario that is on offer, and has changed since."""
    sources = {ascii(source.name): source for source in map(Source.named, offered.values())}
    for world in host.store.list_worlds():
        origin = host.store.note(world.id, ORIGIN) or {}
        source = sources.get(origin.get("name") or origin.get("served", ""))
        read = host.store.note(world.id, LAST_READ) or {}
        # A world is loaded only if the files differ, so that many worlds do not make for a slow start.
        if source is None or matches(read.get("fingerprint"), source.hash, source.folder):
            continue
        try:
            lines = host.play(world.id, partial(updates.on_resuming, named=source)).lines
        except AetherValidationError as error:
            lines = [str(error)]
        for line in lines:
            screen.complain(line if line.startswith(" ") else f"{world.id}: {line}")


def _place(save: str | None) -> str | Path:
    if named := os.environ.get("DATABASE_URL") if save is None else save:
        return named
    saves_folder().mkdir(parents=True, exist_ok=True)
    return saves_folder() / "server.db"


def _offered(typed: list[str] | None) -> dict[str, str] | None:
    offered: dict[str, str] = {}
    for source in typed or ():
        urls.refuse_as_scenario(source)
        name = Path(source).stem
        if offered.setdefault(name, source) != source:
            raise AetherValidationError(f"Both {offered[name]} and {source} would be offered as {name!r}. Rename one.")
    return offered or None


def _origin(typed: str) -> str:
    scheme, separator, site = typed.casefold().rstrip("/").partition("://")
    if not (scheme and separator and site) or set(site) & set("/* "):
        raise AetherValidationError(f"An origin is one site, such as http://localhost:5173, not {typed!r}.")
    return f"{scheme}://{site}"
