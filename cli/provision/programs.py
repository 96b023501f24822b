"""Postgres with pgvector, Redis, Node, ffmpeg and Tesseract, from conda-forge."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cli.problems import NETWORK_ADVICE, Problem
from cli.provision.cache import build_once, fingerprint
from domain.core.settings import Settings

POSTGRES_MAJOR = 18  # a data folder belongs to one major version


@dataclass(frozen=True)
class Bundle:
    """Programs that are installed together. Each has a prefix of its own, so that one upgrade moves no other."""

    name: str
    label: str
    specs: tuple[str, ...]

    def prefix(self, settings: Settings) -> Path:
        return settings.cache / "programs" / f"{self.name}-{fingerprint(self.specs)}"

    def ensure(self, settings: Settings) -> Path:
        """The folder with its executables."""
        prefix = self.prefix(settings)

        def install() -> None:
            try:
                asyncio.run(_install(self.specs, prefix, settings))
            except Exception as error:  # rattler's errors share no base class
                cause = str(error).strip().splitlines()[0] if str(error).strip() else type(error).__name__
                raise Problem(f"Could not download {self.label}. {NETWORK_ADVICE}\nThe cause: {cause}") from None

        return build_once(prefix, f"Downloading {self.label}", install) / "bin"


POSTGRES = Bundle("postgres", "Postgres and pgvector", (f"postgresql=={POSTGRES_MAJOR}.6", "pgvector==0.8.1"))
REDIS = Bundle("redis", "Redis", ("redis-server==8.8.0",))
NODE = Bundle("node", "Node", ("nodejs==24.16.0",))
FFMPEG = Bundle("ffmpeg", "ffmpeg", ("ffmpeg==8.1.2",))
TESSERACT = Bundle("tesseract", "Tesseract", ("tesseract==5.5.3",))


async def _install(specs: Sequence[str], prefix: Path, settings: Settings) -> None:
    import rattler

    downloads = settings.cache / "downloads"
    records = await rattler.solve(
        [settings.conda_channel],
        specs,
        gateway=rattler.Gateway(cache_dir=downloads / "repodata"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
