"""A multilingual vocabulary takes more memory than a small model's weights, so models with the same one share it."""

import hashlib
import threading
from pathlib import Path

from tokenizers import Encoding, Tokenizer

_loaded: dict[bytes, tuple[Tokenizer, threading.Lock]] = {}


class Splitter:
    def __init__(self, path: Path, max_tokens: int) -> None:
        digest = hashlib.sha256(path.read_bytes()).digest()
        if digest not in _loaded:
            tokenizer = Tokenizer.from_file(str(path))
            tokenizer.no_padding()
            _loaded[digest] = tokenizer, threading.Lock()
        (self._tokenizer, self._turn), self._max_tokens = _loaded[digest], max_tokens

    def encode(self, *texts: str, add_special_tokens: bool = True) -> Encoding:
        """One text or a pair."""
        with self._turn:  # the limit is the tokenizer's own state, and each model has another
            self._tokenizer.enable_truncation(self._max_tokens)
            return self._tokenizer.encode(*texts, add_special_tokens=add_special_tokens)
