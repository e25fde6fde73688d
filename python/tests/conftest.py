import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BINARY = ROOT / "target/debug/sequitur"
USERS_CACHES = {name: os.environ.get(name) for name in ("SEQUITUR_CACHE", "HF_HUB_CACHE", "HF_HOME")}


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """It has the analyser and WordNet, and nothing can be downloaded into it."""
    folder = tmp_path_factory.mktemp("cache")
    shutil.copytree(ROOT / "target/tables", folder / "tables")
    os.environ.update(SEQUITUR_CACHE=str(folder), HF_HUB_CACHE=str(folder / "hub"), HF_HOME=str(folder / "home"))


@pytest.fixture
def shipped_models(monkeypatch):
    """The user's own cache takes its place, so that a model is downloaded only once."""
    from sequitur._services import _open

    for name, value in USERS_CACHES.items():
        if value is None:
            monkeypatch.delenv(name)
        else:
            monkeypatch.setenv(name, value)
    _open.cache_clear()
    yield
    _open.cache_clear()


@pytest.fixture(scope="session")
def model():
    return str(ROOT / "tests/fixtures/formats/bundle-2")


@pytest.fixture(scope="session")
def command(model):
    def lines(*arguments):
        output = subprocess.check_output([BINARY, *arguments, "--model", model, "--json", "--offline"])
        return [json.loads(line) for line in output.splitlines()]

    return lines


@pytest.fixture(scope="session")
def server(model):
    arguments = ["serve", "--api", "--port", "0", "--model", model, "--json", "--offline", "--no-portuguese"]
    with subprocess.Popen([BINARY, *arguments], stdout=subprocess.PIPE) as process:
        yield json.loads(process.stdout.readline())["url"]
        process.terminate()
