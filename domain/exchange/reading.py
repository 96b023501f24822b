from collections.abc import Callable

from domain.exchange.bundle import Batch

MAX_MEGABYTES, MAX_QUESTIONS = 50, 5000


def read(name: str, content: bytes, decode: Callable[[bytes], str]) -> Batch:
    raise NotImplementedError


def read_qti(content: bytes, find: Callable[[str], bytes | None]) -> Batch:
    raise NotImplementedError
