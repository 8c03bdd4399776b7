"""Each request is answered in its own language, and the page gets that language's catalogue."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from magicfold.words import messages, own_names
from magicfold.words.languages import Language, best_code, catalogue_files, find_language, spoken

# The page's switch. A cookie also goes with pictures, downloads and the live feed.
COOKIE = "magicfold_language"
_PLAIN = "plain-words"  # in `Prefer`, from the page
_MOST_TAGS = 20
# Every language's plurals repeat with each hundred, from the second on.
_PLURALS_LISTED = 200

router = APIRouter()


class Languages:
    """Speak the language of the page's switch, else the best of `Accept-Language`, else English."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        accepted = _by_preference(request.headers.get("accept-language", ""))
        code = best_code([request.cookies.get(COOKIE, ""), *accepted]) or "en"
        # The request's task ends with it, and the handler of last resort needs the language too.
        spoken.set(find_language(code, plain=_PLAIN in request.headers.get("prefer", "")))

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("Content-Language", code)
                headers.add_vary_header("Accept-Language, Cookie")
            await send(message)

        await self.app(scope, receive, with_headers)


def _by_preference(header: str) -> list[str]:
    weights = {}
    for part in header.split(",")[:_MOST_TAGS]:
        tag, _, weight = part.replace(" ", "").partition(";q=")
        with suppress(ValueError):
            weights[tag] = float(weight or 1)
    return sorted((tag for tag in weights if weights[tag] > 0), key=lambda tag: -weights[tag])


@router.get("/static/lib/catalogue.js", include_in_schema=False)
def page_catalogue(request: Request) -> Response:
    """In place of the English file of that name, so that every module has its words at once."""
    body, tag = _module(find_language(spoken.get().code), tuple(catalogue_files()))
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers={"ETag": tag})
    return Response(body, media_type="text/javascript", headers={"ETag": tag})


@cache
def _module(language: Language, codes: tuple[str, ...]) -> tuple[bytes, str]:
    wanted = language.on_page.union(messages.KEYS, own_names.KEYS)
    catalogue: dict[str, Any] = {
        "code": language.code,
        "choices": sorted({"en", *codes}),
        "plurals": [language.plural(number) for number in range(_PLURALS_LISTED)],
        "messages": {
            f"{context}\x04{text}" if context else text: forms
            for (context, text), forms in language.forms.items()
            if (context, text) in wanted
        },
    }
    body = f"export default {json.dumps(catalogue, ensure_ascii=False)};\n".encode()
    return body, f'"{hashlib.sha256(body).hexdigest()[:32]}"'
