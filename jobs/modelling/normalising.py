"""Runs main.js on one model."""

import asyncio
import hashlib
import json
import shutil
from functools import cache
from pathlib import Path

from domain.assets.preparing import Normalised
from domain.core.errors import Invalid, TooLarge, Unavailable
from domain.core.settings import Settings
from jobs.reading.models import is_ready
from jobs.subprocesses import running, without_secrets

SECONDS = 240
HEAP_MEGABYTES = 2048


def sources() -> list[Path]:
    return sorted(Path(__file__).parent.glob("*.js*"))


@cache
def tools_folder(cache_folder: Path) -> Path:
    """Our scripts are copied there, beside their packages."""
    digest = hashlib.sha256(b"".join(each.read_bytes() for each in sources())).hexdigest()
    return cache_folder / "programs" / f"modelling-{digest[:12]}"


async def normalise(settings: Settings, folder: Path, model: str) -> Normalised:
    tools, out = tools_folder(settings.cache), folder.with_name("normalised")
    if not is_ready(tools):
        raise Unavailable("The tools that prepare 3D models aren't installed. Restart the server while it is online.")
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    command = ["node", f"--max-old-space-size={HEAP_MEGABYTES}", str(tools / "main.js"), str(folder), model, str(out)]
    quiet = asyncio.subprocess.DEVNULL
    try:
        async with (
            asyncio.timeout(SECONDS),
            running(command, env=without_secrets(), stdout=quiet, stderr=quiet) as child,
        ):
            await child.wait()
        report = json.loads((out / "report.json").read_bytes())
    except (TimeoutError, FileNotFoundError):
        report = {"refusal": "large"}
    if "refusal" in report:
        raise _refusal(report["refusal"], report.get("detail", ""))
    thumbnail, stated = (out / "thumbnail.webp").read_bytes(), (report["author"], report["licence"])
    return Normalised(
        out / "model.glb", thumbnail, report["size"], report["levels"][0], report["lostTextures"], *stated
    )


def _refusal(kind: str, detail: str) -> Invalid:
    detail = "".join(filter(str.isprintable, detail))
    return {
        "unknown": Invalid("This isn't a 3D model that we can read. Export it as GLB, glTF or OBJ."),
        "incomplete": Invalid("This model needs the file {name}. Upload a zip of both, or a GLB.", name=detail),
        "empty": Invalid("This model has no surfaces to show."),
        "large": TooLarge("This model is too heavy to prepare. The limit is 5 million triangles in 50,000 pieces."),
    }.get(kind) or Invalid("This model is damaged. The glTF validator says: {reason}", reason=detail)
