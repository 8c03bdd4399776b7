"""The HTTP server: the routes, the page, and what every request passes through."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter, Depends, FastAPI
from pydantic import BaseModel
from starlette.formparsers import MultiPartParser

from magicfold.api.http import languages, repeats
from magicfold.api.http.access import install as access
from magicfold.api.http.access.control import keep_unlisted_routes
from magicfold.api.http.access.hosting import Hosting
from magicfold.api.http.access.lan import Lan
from magicfold.api.http.access.organizer_token import organizer_token
from magicfold.api.http.errors import ERROR_RESPONSES, install_error_handler
from magicfold.api.http.kept_answers import KeptAnswers
from magicfold.api.http.limits import UPLOAD_BYTES_IN_MEMORY, BodyLimit, Limits, RateLimit, Rates
from magicfold.api.http.pages import PageHeaders, install_pages
from magicfold.api.http.routes import (
    boards,
    cards,
    carpets,
    course,
    decks,
    designing,
    enrolling,
    games,
    joining,
    judging,
    likely_cards,
    matches,
    practice,
    printing,
    rosters,
    scans,
    solving,
)
from magicfold.api.http.routes.events import (
    deals,
    discipline,
    files,
    players,
    rulings,
    running,
    seasons,
    trials,
)
from magicfold.api.http.workers import Workers
from magicfold.files.storage import data_dir
from magicfold.tournament.store.database import erase_stream
from magicfold.tournament.store.events import EventStore
from magicfold.tournament.store.log import Log
from magicfold.tournament.store.matches import MatchStore

_DESCRIPTION = (
    "The referee for the board game Magic Fold. An icon is `red camel`, a card is "
    "`red camel, blue, moon, ?`, and a face has rows: `red camel, blue lamp / red "
    'moon, yellow palace`. Every error is `{"error": {"code", "message"}}`.'
)
_LINK_TOKEN = {
    "type": "http",
    "scheme": "bearer",
    "description": ("From `magicfold token`, or the end of a join link."),
}
# A request is tried on each in turn, so those that a hall calls all the time come first.
_ROUTES = (
    *(judging, running, rulings, matches, joining),
    *(players, discipline, deals, trials, files, rosters, seasons),
    *(likely_cards, boards),
    *(solving, course, cards, decks, scans, practice, printing),
    *(carpets, designing, enrolling, games),
)

router = APIRouter(prefix="/v1", tags=["Server"])


class Health(BaseModel):
    status: Literal["ok"]
    version: str


@router.get("/health")
async def health() -> Health:
    """Say that the server is up."""
    return Health(status="ok", version=version("magicfold"))


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.door.close()
    await app.state.door.wait_closed()
    app.state.log.close()


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """The routes' document, with what the middleware adds to all of them."""
        if not self.openapi_schema:
            document = super().openapi()
            document["components"]["securitySchemes"] = {"link": _LINK_TOKEN}
            document["security"] = [{}, {"link": []}]
            for methods in document["paths"].values():
                for method, operation in methods.items():
                    if method.upper() in repeats.WRITES:
                        operation.setdefault("parameters", []).append(repeats.PARAMETER)
        return super().openapi()


def create_app(
    data: str | Path | None = None,
    *,
    limits: Limits | None = None,
    lan: Lan | None = None,
    hosting: Hosting | None = None,
) -> FastAPI:
    """Make the server over the data folder `data` (by default the user's own)."""
    limits, hosting = limits or Limits(), hosting or Hosting()
    MultiPartParser.spool_max_size = UPLOAD_BYTES_IN_MEMORY
    app = _App(
        title="magicfold",
        version="1",
        description=_DESCRIPTION,
        lifespan=_lifespan,
        dependencies=[Depends(keep_unlisted_routes)],
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        responses=ERROR_RESPONSES,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.data = data_dir() if data is None else Path(data)
    app.state.log = Log(app.state.data)
    # The first release kept answers here, tokens and all.
    erase_stream(app.state.log.path, "answers")
    token = organizer_token(app.state.data)
    app.state.rates = Rates(limits)
    app.state.matches = MatchStore(app.state.log)
    app.state.events = EventStore(app.state.log)
    app.state.photo_workers = Workers("photo", threads=limits.workers, queue=limits.queue)
    app.state.slow_workers = Workers(
        "slow", threads=2, queue=limits.queue, behind=app.state.photo_workers
    )

    for routes in _ROUTES:
        app.include_router(routes.router)
    app.include_router(router)
    app.include_router(languages.router)
    install_pages(app)

    install_error_handler(app)
    # The last one added is the first that a request meets.
    app.add_middleware(repeats.Repeats, answers=KeptAnswers(app.state.data / "answers", token))
    app.add_middleware(BodyLimit, limits=limits)
    app.add_middleware(RateLimit, rates=app.state.rates)
    access.install(app, token, lan=lan, hosting=hosting)
    app.add_middleware(PageHeaders)
    app.add_middleware(languages.Languages)
    return app
