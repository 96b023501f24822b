"""What each request asks of the models, as jobs that can run side by side."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from domain.core.settings import Settings
from jobs.encoder.catalogue import Job, encoder_models, pictures_folder, screen_folder
from jobs.encoder.inference import Encoder, Reader
from jobs.encoder.pictures import Eyes
from jobs.encoder.screen import Screen
from jobs.reading.models import is_ready


class Models:
    def __init__(self, settings: Settings) -> None:
        self.specs = encoder_models(settings)
        self.embedder, self._reranker = Encoder(self.specs["embed"].folder), Encoder(self.specs["rerank"].folder)
        self._reader = Reader(self.specs["read"].folder) if "read" in self.specs else None
        is_shared = settings.safety_model == settings.embedding_model
        self._screen = Screen(
            self.embedder if is_shared else Encoder(self.specs["screen"].folder), screen_folder(settings)
        )
        self._entailer: Encoder | None = None
        self._eyes: Eyes | None = None
        self._eyes_folder = pictures_folder(settings)
        self._loading = threading.Lock()

    def jobs(self, job: Job, body: dict[str, Any]) -> list[Callable[[], tuple[Any, int]]]:
        """Each gives a result and the number of tokens read."""
        texts = body["texts"]
        if job == "embed":
            prefix = self.embedder.manifest.prefixes.get(body["role"], "")
            return [partial(self.embedder.run, prefix + text) for text in texts]
        if job == "screen":
            return [partial(self._screen.run, text) for text in texts]
        if job == "rerank":
            return [partial(self._reranker.run, (body["query"], text)) for text in texts]
        if job == "read" and self._reader:
            return [partial(self._reader.answers, body["query"], text, spans) for text, spans in texts]
        return [partial(self._entail, premise, claim) for premise, claim in texts]

    def picture_jobs(self, body: dict[str, Any]) -> list[Callable[[], tuple[Any, int]]]:
        """None, where CLIP couldn't be had."""
        return [partial(self._picture, body["role"], each) for each in body["texts"] if is_ready(self._eyes_folder)]

    def _picture(self, role: str, given: str) -> tuple[Any, int]:
        with self._loading:
            self._eyes = self._eyes or Eyes(self._eyes_folder)
        return self._eyes.words.run(given) if role == "query" else self._eyes.see(given)

    def _entail(self, premise: str, claim: str) -> tuple[Any, int]:
        """The largest model is loaded on first use, since quoting needs none."""
        with self._loading:
            self._entailer = self._entailer or Encoder(self.specs["entail"].folder)
        return self._entailer.run((premise, claim))
