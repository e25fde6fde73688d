"""The native services, which stay open between calls."""

from __future__ import annotations

import json
import os
import sys
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any, TypedDict

from ._native import Service
from ._results import Line


class Options(TypedDict, total=False):
    """What every function takes: `-m`, `--model` and `--offline` of the command line."""

    method: str | None
    model: str | os.PathLike[str] | None
    offline: bool


# A document is read in a process of its own, which imports this very package.
_CONVERT = "import sys; sys.path[0] = sys.argv[1]; from sequitur import _native; _native.convert_standard_input()"
_CONVERTER = (sys.executable, ["-c", _CONVERT, str(Path(__file__).absolute().parent.parent)])

_opening = threading.Lock()
_first_process: dict[str, int] = {}


@lru_cache(maxsize=4)
def _open(method: str | None, models: tuple[str, ...], offline: bool, _identity: object) -> Service:
    return Service(method, list(models), offline, _CONVERTER)


def ask(kind: str, request: Line, options: Options) -> Any:
    """The service's response, as JSON has it."""
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"Unexpected argument: {', '.join(sorted(unknown))}")
    # A fork has none of the threads that do the work, and would wait for them for ever.
    if _first_process.setdefault("id", os.getpid()) != os.getpid():
        raise RuntimeError("This process was forked after Sequitur had run. Start processes with 'spawn'.")
    model = options.get("model")
    models = () if model is None else (os.fspath(model),)
    with _opening:
        service = _open(options.get("method"), models, options.get("offline", False), tuple(map(_identity, models)))
    # Half of a surrogate pair is no character, and becomes a question mark.
    body = json.dumps(request, ensure_ascii=False).encode(errors="replace").decode()
    return json.loads(service.answer(kind, body))


def _identity(model: str) -> tuple[tuple[Path, int], ...]:
    """It changes when a path comes to name another folder, or that is trained again."""
    return tuple((file, file.stat().st_mtime_ns) for file in sorted(Path(model).absolute().glob("*.*")))
