"""The native services, which stay open between calls."""

from __future__ import annotations

import json
import os
import threading
from functools import lru_cache
from pathlib import Path
from typing import TypedDict

from ._native import Service
from ._results import Line


class Options(TypedDict, total=False):
    """What every function takes: `-m`, `--model` and `--offline` of the command line."""

    method: str | None
    model: str | os.PathLike[str] | None
    offline: bool


_opening = threading.Lock()
_first_process: dict[str, int] = {}
_open = lru_cache(maxsize=4)(lambda method, models, offline, _identity: Service(method, list(models), offline))


def ask(kind: str, request: Line, options: Options) -> list[Line]:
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
    lines: list[Line] = json.loads(service.answer(kind, body))
    return lines


def _identity(model: str) -> tuple[tuple[Path, int], ...]:
    """It changes when a path comes to name another folder, or that is trained again."""
    return tuple((file, file.stat().st_mtime_ns) for file in sorted(Path(model).absolute().glob("*.*")))
