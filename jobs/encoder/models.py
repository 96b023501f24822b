"""What each request asks of the models, as jobs that can run side by side."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from domain.core.settings import Settings
from jobs.encoder.catalogue import Job, encoder_models
from jobs.encoder.inference import Encoder, Reader


class Models:
    def __init__(self, settings: Settings) -> None:
        self.specs = encoder_models(settings)
        self.embedder, self._reranker = Encoder(self.specs["embed"].folder), Encoder(self.specs["rerank"].folder)
        self._reader = Reader(self.specs["read"].folder) if "read" in self.specs else None
        self._entailer: Encoder | None = None
        self._loading = threading.Lock()

    def jobs(self, job: Job, body: dict[str, Any]) -> list[Callable[[], tuple[Any, int]]]:
        """Each gives a result and the number of tokens read."""
        texts = body["texts"]
        if job == "embed":
            prefix = self.embedder.manifest.prefixes.get(body["role"], "")
            return [partial(self.embedder.run, prefix + text) for text in texts]
        if job == "rerank":
            return [partial(self._reranker.run, (body["query"], text)) for text in texts]
        if job == "read" and self._reader:
            return [partial(self._reader.answers, body["query"], text, spans) for text, spans in texts]
        return [partial(self._entail, premise, claim) for premise, claim in texts]

    def _entail(self, premise: str, claim: str) -> tuple[Any, int]:
        """The largest model is loaded on first use, since quoting needs none."""
        with self._loading:
            self._entailer = self._entailer or Encoder(self.specs["entail"].folder)
        return self._entailer.run((premise, claim))
