import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

HEARTBEAT_SECONDS = 15

console = Console(highlight=False, markup=False, soft_wrap=True)


def mark(symbol: str, colour: str, text: str) -> None:
    console.print(Text.assemble((symbol, colour), " ", text))


@contextmanager
def step(doing: str) -> Iterator[None]:
    """Shows that something is under way: a spinner on a terminal, and a line now and then in a log."""
    began, finished = time.monotonic(), threading.Event()

    def keep_showing() -> None:
        if console.is_terminal:
            with console.status(Text(doing)) as status:
                while not finished.wait(1):
                    status.update(Text(f"{doing} ({time.monotonic() - began:.0f} s)"))
        else:
            console.print(f"  {doing}...")
            while not finished.wait(HEARTBEAT_SECONDS):
                console.print(f"  {doing}... {time.monotonic() - began:.0f} s")

    shower = threading.Thread(target=keep_showing, daemon=True)
    shower.start()
    try:
        yield
    finally:
        finished.set()
        shower.join()
    mark("✓", "green", f"{doing} ({time.monotonic() - began:.1f} s)")
