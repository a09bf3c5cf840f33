"""The API, and the page's files. No text is written to a disk or a log."""

from base64 import b64decode, b64encode
from binascii import Error as Base64Error
from pathlib import Path
from typing import Literal

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict, Field

from hangul_rules import RULES, Converter, Edit, __version__, detect
from hangul_rules.detection import Detection, Variety
from hangul_rules.documents import convert_document
from hangul_rules.documents.files import Reading, prose_of
from hangul_rules.rules.pattern import Norm
from hangul_rules.web.guard import Guard

LONGEST_TEXT = 200_000
_SAMPLE = 5_000  # characters that decide the direction

app = FastAPI(title="hangul-rules", version=__version__, docs_url=None, redoc_url=None)  # those pages need the internet
app.add_middleware(Guard)


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Options(_Request):
    to: Literal["nk", "sk", "auto"] = Field("auto", description="`auto` goes away from the norm that is detected")
    rules: list[str] | None = Field(None, description=f"Any of {', '.join(RULES)}. Null is all")
    keep: list[str] = Field([], max_length=10_000)
    keep_names: bool = False
    neural: bool = False

    def converter(self, detection: Detection) -> Converter:
        to = ("sk" if detection.score > 0 else "nk") if self.to == "auto" else self.to
        return Converter(to, self.rules, self.keep, keep_names=self.keep_names, neural=self.neural)


class DetectRequest(_Request):
    text: str = Field(max_length=LONGEST_TEXT)


class TextRequest(_Options, DetectRequest):
    pass


class DocumentRequest(_Options):
    name: str = Field(max_length=1000, description="The file's name, which tells its format")
    content: str = Field(description="Its bytes in base64")
    encoding: str = "utf-8"
    columns: list[str] = []
    fields: list[str] = []


class ConvertedText(BaseModel):
    to: Norm
    detected: Variety
    text: str
    edits: list[Edit] = Field(description="Offsets count code points of the input, not UTF-16 units")


class ConvertedDocument(BaseModel):
    to: Norm
    content: str = Field(description="In base64")


class Problem(BaseModel):
    detail: str


@app.post("/api/convert", responses={422: {"model": Problem}})
def convert_text(request: TextRequest) -> ConvertedText:
    """Convert a text, and list the edits."""
    converter = request.converter(detection := detect(request.text[:_SAMPLE]))
    result = converter.explain(request.text)
    return ConvertedText(to=converter.to, detected=detection.variety, text=result.text, edits=result.edits)


@app.post("/api/detect", responses={422: {"model": Problem}})
def detect_norm(request: DetectRequest) -> Detection:
    """Tell which norm a text is written in."""
    return detect(request.text)


@app.post("/api/document", responses={422: {"model": Problem}})
def convert_upload(request: DocumentRequest) -> ConvertedDocument:
    """Convert the prose of a file."""
    try:
        content = b64decode(request.content, validate=True)
    except Base64Error:
        raise ValueError("content is not base64") from None
    reading: Reading = {"encoding": request.encoding, "columns": request.columns, "fields": request.fields}
    converter = request.converter(detect(prose_of(content, request.name, _SAMPLE, **reading)))
    output = convert_document(content, request.name, converter, **reading)
    return ConvertedDocument(to=converter.to, content=b64encode(output).decode())


@app.exception_handler(RequestValidationError)
def _invalid(_: Request, error: RequestValidationError) -> JSONResponse:
    """The default answer would repeat the whole text."""
    first = error.errors()[0]
    return _problem(f"{'.'.join(map(str, first['loc']))}: {first['msg']}")


@app.exception_handler(ValueError)
def _refused(_: Request, error: ValueError) -> JSONResponse:
    return _problem(str(error))


@app.exception_handler(ModuleNotFoundError)
def _not_installed(_: Request, error: ModuleNotFoundError) -> JSONResponse:
    return _problem("; ".join([f"this needs {error.name}", *getattr(error, "__notes__", [])]))


def _problem(detail: str) -> JSONResponse:
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, 422)


app.mount("/", StaticFiles(directory=Path(__file__).parent / "page", html=True))
