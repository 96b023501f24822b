"""`COURSEWRIGHT_MODEL=local`: Ollama from conda-forge, and a model in its store."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import httpx

from cli.problems import NETWORK_ADVICE, Problem
from cli.processes.launcher import launch_command
from cli.processes.ports import free_port
from cli.processes.supervisor import Service
from cli.provision.cache import build_once, fingerprint, run_logged
from cli.provision.models import prepare_model
from cli.provision.programs import Bundle
from domain.ai.models import ollama_name
from domain.core.settings import Settings

OLLAMA = Bundle("ollama", "Ollama", ("ollama==0.24.0[build=cpu*]",))
CONTEXT_TOKENS = 4096
START_SECONDS = 60


def ollama_service(settings: Settings) -> tuple[Service, str]:
    """The service, with its model in place, and the address at which it will answer."""
    program = OLLAMA.ensure(settings) / "ollama"
    store = settings.cache / "models" / f"ollama-{fingerprint([settings.local_model])}"
    build_once(store, f"Downloading {settings.local_model}", partial(_fill, settings, program, store))
    url = f"http://127.0.0.1:{free_port()}"
    return Service("ollama", [program, "serve"], settings.home, _environment(url, store, settings.home)), url


def is_answering(url: str) -> bool:
    try:
        return httpx.get(f"{url}/api/version", trust_env=False).is_success
    except httpx.TransportError:
        return False


def download_weights(settings: Settings, folder: Path) -> None:
    from huggingface_hub import snapshot_download

    wanted = ["*.json", "*.safetensors", "*.model", "*.txt", "*.jinja"]
    snapshot_download(settings.local_model, local_dir=folder, allow_patterns=wanted, ignore_patterns=["*/*"])


def _fill(settings: Settings, program: Path, store: Path) -> None:
    """A name with a tag is pulled from Ollama's library. A folder, or a name on Hugging Face, is imported."""
    name, downloads = ollama_name(settings), store / "weights"
    if name == settings.local_model:
        command, failure = ["pull", name], f"Ollama could not download {name}. {NETWORK_ADVICE}"
    else:
        weights = Path(settings.local_model).expanduser().resolve()
        if not weights.is_dir():
            (weights := downloads).mkdir()
            prepare_model(settings, "language", settings.local_model, weights)
        (store / "Modelfile").write_text(f'FROM "{weights}"\n')
        command = ["create", name, "--quantize", "q8_0", "--file", "Modelfile"]
        failure = f"Ollama could not import {settings.local_model}. It needs safetensors of an architecture it knows."
    with _serving(program, store) as environment:
        run_logged([program, *command], store.parent / "import-language.log", failure, cwd=store, env=environment)
    shutil.rmtree(downloads, ignore_errors=True)
    _remove_unused_blobs(store)


def _remove_unused_blobs(store: Path) -> None:
    """An import leaves two full-size copies of the weights behind."""
    manifests = [json.loads(path.read_bytes()) for path in (store / "manifests").rglob("*") if path.is_file()]
    used = {part["digest"].replace(":", "-") for each in manifests for part in (each["config"], *each["layers"])}
    for blob in (store / "blobs").iterdir():
        if blob.name not in used:
            blob.unlink()


@contextmanager
def _serving(program: Path, store: Path) -> Iterator[dict[str, str]]:
    url, log = f"http://127.0.0.1:{free_port()}", store.parent / "ollama.log"
    environment = _environment(url, store, store)
    with log.open("wb") as output:
        server = subprocess.Popen(launch_command([program, "serve"]), env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not is_answering(url):
            if server.poll() is not None or time.monotonic() > deadline:
                raise Problem(f"Ollama did not start. The details are in {log}")
            time.sleep(0.2)
        yield environment
    finally:
        server.terminate()
        server.wait()


def _environment(url: str, store: Path, home: Path) -> dict[str, str]:
    defaults = {"OLLAMA_CONTEXT_LENGTH": str(CONTEXT_TOKENS), "OLLAMA_KEEP_ALIVE": "1h"}
    fixed = {"OLLAMA_HOST": url, "OLLAMA_MODELS": str(store), "OLLAMA_NO_CLOUD": "1", "HOME": str(home)}
    return defaults | dict(os.environ) | fixed
