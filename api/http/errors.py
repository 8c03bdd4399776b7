"""The one shape of every error: `{"error": {"code", "message"}}`."""

import errno
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from magicfold.abandoning import Abandoned
from magicfold.api.http.field_faults import describe
from magicfold.errors import ConflictError, LimitError, MagicfoldError, NotFoundError, StorageError
from magicfold.system_libraries import explain_import_error
from magicfold.tournament.conduct.people import ForbiddenError
from magicfold.words import sentences, technical, tr, translated

_STATUSES = {
    ForbiddenError: 403,
    NotFoundError: 404,
    ConflictError: 409,
    LimitError: 413,
    StorageError: 507,
}
_CODES = {404: "not_found", 405: "method_not_allowed", 413: "too_large"}
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_MOST_FAULTS_NAMED = 3
_SEE_DOCS = technical(tr("/docs lists the routes."))


class HttpError(MagicfoldError):
    """A refusal that only HTTP knows, such as a missing role or a busy server."""

    def __init__(
        self,
        status: int,
        message: str,
        *,
        code: str,
        retry_after: int | None = None,
        details: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(message, code=code)
        self.status = status
        self.retry_after = retry_after
        self.details = details


class ErrorDetail(BaseModel):
    code: str = Field(description="Stable, for programs.", examples=["unknown_name"])
    message: str = Field(description="One line, for people.")
    details: dict[str, Any] | None = Field(None, description="Where a route says so: what to ask.")


class ErrorAnswer(BaseModel):
    error: ErrorDetail


ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": ErrorAnswer, "description": "Refused. A 429 comes with `Retry-After`."},
    "5XX": {
        "model": ErrorAnswer,
        "description": "Busy (503, `Retry-After`) or disk fault (507).",
    },
}


def error_response(
    status: int,
    code: str,
    message: str,
    *,
    retry_after: int | None = None,
    details: Mapping[str, Any] | None = None,
    headers: Mapping[str, str] | None = None,
) -> Response:
    all_headers = dict(headers or {})
    if retry_after is not None:
        all_headers["Retry-After"] = str(retry_after)
    error = {"code": code, "message": message, **({"details": details} if details else {})}
    # ASCII escapes, because a message may quote text that is not valid Unicode.
    body = json.dumps({"error": translated(error)})
    return Response(body, status, all_headers, media_type="application/json")


@contextmanager
def senders_fault() -> Iterator[None]:
    """Within this, a damaged or newer file came with the request: a 400, not a 507."""
    try:
        yield
    except StorageError as error:
        raise MagicfoldError(error.message, code=error.code) from error


def install_error_handler(app: FastAPI) -> None:
    expected = (MagicfoldError, RequestValidationError, HTTPException, ClientDisconnect, Abandoned)
    # Only what falls through to `Exception` also leaves a traceback in the terminal.
    for kind in (*expected, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> Response:
    return refusal_for(request, error)


def refusal_for(request: Request, error: Exception) -> Response:
    match error:
        case HttpError():
            return error_response(
                error.status,
                error.code,
                error.message,
                retry_after=error.retry_after,
                details=error.details,
            )
        case MagicfoldError():
            status = next((s for kind, s in _STATUSES.items() if isinstance(error, kind)), 400)
            return error_response(status, error.code, error.message)
        case ImportError() if missing := explain_import_error(error):
            return error_response(501, missing.code, missing.message)
        case RequestValidationError():
            faults = [describe(fault) for fault in error.errors()[:_MOST_FAULTS_NAMED]]
            return error_response(422, "bad_request", sentences(*faults))
        case ClientDisconnect() | Abandoned():
            return error_response(499, "client_left", tr("The client left before its answer."))
        # FastAPI calls whatever stops it from reading a form a 400, a full disk too.
        case HTTPException(__cause__=OSError() as cause):
            return no_room(cause)
        case OSError() if error.errno in _DISK_FULL:
            return no_room(error)
        case HTTPException():
            code = _CODES.get(error.status_code, "bad_request")
            message = _explain(error, request)
            return error_response(error.status_code, code, message, headers=error.headers)
    message = tr("magicfold hit a fault of its own. The server's terminal shows the details.")
    return error_response(500, "internal_error", message)


def no_room(error: OSError) -> Response:
    message = tr(
        "The server's disk cannot take this ({strerror}), so it was not saved. Free "
        "some space there and send it again.",
        strerror=error.strerror,
    )
    return error_response(507, "disk_full", message)


def _explain(error: HTTPException, request: Request) -> str:
    if error.detail == HTTPStatus.NOT_FOUND.phrase:
        return sentences(tr("There is nothing at this address."), _SEE_DOCS)
    if error.detail == HTTPStatus.METHOD_NOT_ALLOWED.phrase:
        return sentences(
            tr("This address does not take {method}.", method=request.method), _SEE_DOCS
        )
    return str(error.detail)
