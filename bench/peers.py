"""The libraries that we measure ourselves against. They go into the cache, not among the project's own."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from cli.provision.cache import build_once, fingerprint
from domain.core.settings import Settings

LLAMAINDEX = (
    "llama-index-core==0.14.26",
    "llama-index-readers-file==0.8.0",
    "llama-index-embeddings-huggingface==0.9.0",
)
RETRIEVERS = (*LLAMAINDEX, "llama-index-retrievers-bm25==0.8.0", "bm25s==0.3.17")


def install_peers(packages: Sequence[str]) -> Path:
    """Without what they can share with us. As copies, since NLTK reads no hard-linked file."""
    folder = Settings().cache / "peers" / fingerprint(packages)

    def install() -> None:
        (shared := folder / "shared.txt").write_text("sentence-transformers\nhuggingface-hub\nnumpy\n")
        options = ["--quiet", "--link-mode=copy", f"--target={folder}", f"--excludes={shared}"]
        uv = Path(sys.executable).with_name("uv")
        subprocess.run([uv, "pip", "install", "--python", sys.executable, *options, *packages], check=True)

    return build_once(folder, "Downloading the peers", install)
