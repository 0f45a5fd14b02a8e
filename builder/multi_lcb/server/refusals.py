"""The ways in which the server says no, and their answers."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus

from fastapi.exceptions import RequestValidationError
from starlette.responses import Response

from multi_lcb.judge.remote.messages import BUSY_HEADER
from multi_lcb.support.errors import HarnessError, InputError

RUN_CODE = "/run_code"
_LONGEST_DETAIL = 2000


@dataclass(frozen=True)
class Refusal:
    """The body of every answer that is an error."""

    detail: str


class RefusedError(Exception):
    def __init__(self, status: int, detail: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(detail)
        self.status, self.headers = status, headers


class BusyError(Exception):
    """The server has no room now. The same request may succeed later."""


def _retry_status(path: str) -> int:
    """Return the status after which the route's clients try again. For verl's, that is only 504."""
    return HTTPStatus.GATEWAY_TIMEOUT if path.endswith(RUN_CODE) else HTTPStatus.SERVICE_UNAVAILABLE


def answer_for(error: Exception, path: str) -> Response:
    """Word a RefusedError, a BusyError, one of the package's errors, or a body that breaks its schema."""
    if isinstance(error, RefusedError):
        return _answer(error.status, str(error), error.headers)
    if isinstance(error, BusyError):
        headers = {"Retry-After": "1", BUSY_HEADER: "1"}
        return _answer(_retry_status(path), f"the server is busy: {error}", headers)
    if isinstance(error, HarnessError):
        return _answer(_retry_status(path), str(error))
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        error = InputError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}")
    return _answer(HTTPStatus.UNPROCESSABLE_ENTITY, str(error))


def _answer(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    # As ASCII, since the detail may repeat half of a surrogate pair from the request.
    body = json.dumps(vars(Refusal(detail[:_LONGEST_DETAIL])))
    return Response(body, status, headers, media_type="application/json")
