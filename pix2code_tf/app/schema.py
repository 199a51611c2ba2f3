"""The bodies of the API's requests and answers. docs/serve.md describes them."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Base64Bytes, BaseModel, Field


def _file_stem(name: str) -> str:
    """Names end up in paths, archives and headers."""
    return re.sub(r"[^\w .-]", "_", name)[:50].strip(" .") or "Screen"


Stem = Annotated[str, AfterValidator(_file_stem), Field(description="What files and types are named after")]


class Options(BaseModel):
    models: list[str]
    default_model: str
    targets: list[str]
    examples: list[str] = Field(description="Each is at /examples/NAME.png, and is for the model NAME")
    max_body_bytes: int


class Sampled(BaseModel):
    model: str
    gui: str
    confidence: float
    elements: list[dict[str, Any]]
    warnings: list[str]
    size: tuple[int, int] = Field(description="Of the upright image, in pixels")
    program: str = Field(description="The whole .gui file, with its look and pictures")
    code: str | None = Field(description="For the target named by `to`")


class Source(BaseModel, extra="forbid"):
    program: str
    target: str = "html"
    model: str | None = Field(None, description="Whose kit to use; without it, the kit is inferred")
    name: Stem = "Screen"


class Compiled(BaseModel):
    code: str
    files: list[str] = Field(description="The paths in a download, the code's first")
    highlighted: str = Field(
        description="The code as HTML with Pygments' classes, less its embedded pictures"
    )
    preview: str = Field(description="The html target's page")
    viewport: tuple[float, float] = Field(description="The size to show that page at, in CSS pixels")


class Correction(BaseModel, extra="forbid"):
    image: Base64Bytes
    program: str
    model: str
    name: Stem = "Screen"


class Added(BaseModel):
    kind: str
    line: int


class Saved(BaseModel):
    folder: str = Field(description="What to give `train --data`")
    name: str
    boxes: bool = Field(description="Whether NAME.json was written")
    unplaced: list[Added] = Field(
        description="The leaves that match none that the model read, and so have no box"
    )


class Problem(BaseModel):
    error: str
    line: int | None = None
    column: int | None = None
