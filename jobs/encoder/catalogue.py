from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from domain.core.settings import Settings

EXPORT_FORMAT = 1

_PINNED_REVISIONS = {
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1": "1427fd652930e4ba29e8149678df786c240d8825",
}


class Manifest(BaseModel):
    max_tokens: int
    prefixes: dict[str, str] = {}  # by role, for models trained with "query: " and the like


@dataclass(frozen=True)
class EncoderModel:
    job: Literal["embed", "rerank"]
    name: str  # on Hugging Face, or a folder
    cache: Path

    @property
    def revision(self) -> str | None:
        return _PINNED_REVISIONS.get(self.name)

    @property
    def folder(self) -> Path:
        slug = self.name.strip("/").replace("/", "--")
        return self.cache / "models" / f"{slug}-{(self.revision or 'main')[:8]}-v{EXPORT_FORMAT}"

    @property
    def downloads(self) -> Path:
        return self.cache / "downloads" / "models"


def encoder_models(settings: Settings) -> tuple[EncoderModel, EncoderModel]:
    return (
        EncoderModel("embed", settings.embedding_model, settings.cache),
        EncoderModel("rerank", settings.rerank_model, settings.cache),
    )
