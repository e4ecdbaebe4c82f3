"""The page's files, as they lie in the package."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath

from fastapi import APIRouter, Response

from aether.server.errors import Refused

router = APIRouter(include_in_schema=False)

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    # Even if a world's text were ever taken for markup, it could run nothing and reach no other site.
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


@router.get("/")
def index() -> Response:
    return asset("index.html")


@router.get("/page/{name:path}")
def asset(name: str) -> Response:
    if name not in _assets():
        raise Refused("not_found", "The page has no such file.")
    return Response(_assets()[name].read_bytes(), media_type=_TYPES[PurePath(name).suffix], headers=_HEADERS)


@cache
def _assets() -> dict[str, Traversable]:
    return dict(_within(files("aether.server").joinpath("static"), ""))


def _within(folder: Traversable, prefix: str) -> Iterator[tuple[str, Traversable]]:
    for each in folder.iterdir():
        if each.is_dir():
            yield from _within(each, f"{prefix}{each.name}/")
        elif PurePath(each.name).suffix in _TYPES:
            yield prefix + each.name, each
