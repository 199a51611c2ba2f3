"""The routes: the JSON API under /api, and the page's files."""

import asyncio
import mimetypes
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from pix2code_tf.app.guard import MAX_BODY_BYTES, Guard, refusal
from pix2code_tf.app.schema import Compiled, Correction, Options, Problem, Sampled, Saved, Source
from pix2code_tf.app.service import Service
from pix2code_tf.errors import Pix2CodeError, ProgramError
from pix2code_tf.files import cores
from pix2code_tf.targets import TARGETS

T = TypeVar("T")

EXAMPLES = Path(__file__).with_name("examples")
MAX_WORKERS = 8  # each holds its own interpreters and a decoded image

_BYTES = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


def create_app(service: Service) -> FastAPI:
    # FastAPI's documentation pages load their scripts from a CDN.
    app = FastAPI(title="pix2code", docs_url=None, redoc_url=None, responses={422: {"model": Problem}})
    app.add_middleware(Guard)
    _explain_errors(app)
    # Threads that stay: LiteRT loads a model again for each new one.
    workers = ThreadPoolExecutor(min(cores(), MAX_WORKERS))

    async def work(job: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.wrap_future(workers.submit(job, *arguments))

    examples = {path.stem for path in EXAMPLES.glob("*.png")}

    @app.get("/api/options")
    async def options() -> Options:
        """What this server offers."""
        return Options(
            models=list(service.kits),
            default_model=service.default_model,
            targets=list(TARGETS),
            examples=[name for name in service.kits if name in examples],
            max_body_bytes=MAX_BODY_BYTES,
        )

    @app.post("/api/sample", openapi_extra={"requestBody": _BYTES | {"required": True}})
    async def sample(
        request: Request, model: str | None = None, text: bool = True, to: str | None = None
    ) -> Sampled:
        """Read the screenshot whose file is the request's body."""
        if request.headers.get("content-type", "").startswith("multipart/"):
            raise HTTPException(415, "send the image itself as the body, as `curl --data-binary @FILE` does")
        return await work(service.sample, await request.body(), model, text, to)

    @app.post("/api/compile")
    async def compile(source: Source) -> Compiled:
        """Turn a program into code."""
        return await work(service.compile, source)

    @app.post("/api/download", response_class=Response, responses={200: _BYTES})
    async def download(source: Source) -> Response:
        """The code as a file, or as a zip archive if other files go with it."""
        name, content = await work(service.download, source)
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
        return Response(content, headers=headers, media_type="application/octet-stream")

    @app.post("/api/pairs", status_code=201)
    async def save_pair(correction: Correction) -> Saved:
        """Save a screenshot with its corrected program, for fine-tuning."""
        return await work(service.save, correction)

    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, which stops modules
    app.mount("/examples", StaticFiles(directory=EXAMPLES))
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def _explain_errors(app: FastAPI) -> None:
    """Every error is answered in the form of `Problem`."""

    @app.exception_handler(HTTPException)
    async def refused(_: Request, error: HTTPException) -> Response:
        return refusal(error)

    @app.exception_handler(Pix2CodeError)
    async def bad_input(_: Request, error: Pix2CodeError) -> Response:
        problem = Problem(error=str(error))
        if isinstance(error, ProgramError):
            problem = Problem(error=error.message, line=error.line or None, column=error.column or None)
        return JSONResponse(problem.model_dump(exclude_none=True), 422)

    @app.exception_handler(RequestValidationError)
    async def bad_request(_: Request, error: RequestValidationError) -> Response:
        causes = (f"{'.'.join(map(str, cause['loc']))}: {cause['msg']}" for cause in error.errors())
        return JSONResponse({"error": "; ".join(causes)}, 422)
