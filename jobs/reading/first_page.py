"""All the text of a PDF's first page. The readers leave out margins and footers, where identifiers are printed."""

import asyncio
import resource
import sys
from pathlib import Path

from jobs.subprocesses import running, without_secrets

SECONDS, MEMORY_BYTES, LONGEST = 30, 2 * 2**30, 20_000


async def first_page_text(path: Path) -> str:
    """Empty if it can't be had."""
    command = [sys.executable, "-P", "-m", __name__, str(path)]
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.DEVNULL}
    try:
        async with asyncio.timeout(SECONDS), running(command, env=without_secrets(), **pipes) as child:
            return (await child.communicate())[0].decode(errors="replace")
    except TimeoutError:
        return ""


if __name__ == "__main__":
    import pypdfium2

    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    text = pypdfium2.PdfDocument(sys.argv[1])[0].get_textpage().get_text_range()
    sys.stdout.buffer.write(text[:LONGEST].encode(errors="replace"))
