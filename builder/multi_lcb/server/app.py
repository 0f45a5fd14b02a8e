"""Puts the routes together behind the gate, with their OpenAPI description."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from fastapi_offline import FastAPIOffline

from multi_lcb.judge.remote.messages import PING
from multi_lcb.server import jobs, rows, sandbox_fusion
from multi_lcb.server.gate import Gate
from multi_lcb.server.refusals import BusyError, Refusal, RefusedError, answer_for
from multi_lcb.server.service import Service
from multi_lcb.support import resources
from multi_lcb.support.errors import HarnessError, InputError

_PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8"
_REFUSALS = {
    400: "The body cannot be read.",
    401: "The token is missing or wrong.",
    413: "The request is past a limit on its size.",
    422: "The request is malformed, or asks for more than the server allows.",
    503: "The server is busy, or cannot judge. Try again.",
    504: "The same, from `/run_code`.",
}


def make_app(service: Service) -> Gate:
    app = FastAPIOffline(  # its page needs no CDN
        title="multi-lcb",
        version=resources.version(),
        summary="Runs and judges programs in containers.",
        redoc_url=None,
        responses={status: {"model": Refusal, "description": text} for status, text in _REFUSALS.items()},
    )
    for module in (sandbox_fusion, rows, jobs):
        app.include_router(module.routes(service))

    @app.get(PING, openapi_extra={"security": []})
    async def ping() -> str:
        """Say that the server is up. It needs no token."""
        return "pong"

    @app.get("/metrics", response_class=PlainTextResponse)
    async def metrics() -> Response:
        """Give verdicts, the queue's length and latencies, for Prometheus."""
        return Response(service.metrics.text(), media_type=_PROMETHEUS_TEXT)

    async def refuse(request: Request, error: Exception) -> Response:
        return answer_for(error, request.url.path)

    for kind in (RefusedError, BusyError, HarnessError, InputError, RequestValidationError):
        app.add_exception_handler(kind, refuse)
    if service.settings.token is not None:
        _describe_token(app)
    return Gate(app, service.settings, service.metrics)


def _describe_token(app: FastAPI) -> None:
    """Add to the OpenAPI description what the gate asks for, which no route knows of."""
    describe = app.openapi
    schemes = {scheme: {"type": "http", "scheme": scheme} for scheme in ("bearer", "basic")}

    def with_token() -> dict[str, object]:
        description = describe()
        description["components"]["securitySchemes"] = schemes
        return description | {"security": [{scheme: []} for scheme in schemes]}

    app.openapi = with_token  # type: ignore[method-assign]
