import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

import domain.safety
from domain.core.settings import NO_MODEL, Settings

EXPORT_FORMAT = 1
SCREEN_FORMAT = 1
SAFETY_EXAMPLES = sorted((Path(domain.safety.__file__).parent / "examples").glob("*.txt"))

Job = Literal["embed", "rerank", "read", "entail", "screen"]

_PINNED_REVISIONS = {
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "sentence-transformers/paraphrase-multilingual-mpnet-base-v2": "4328cf26390c98c5e3c738b4460a05b95f4911f5",
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1": "1427fd652930e4ba29e8149678df786c240d8825",
    "deepset/tinyroberta-squad2": "12b287c9df677e28b07f0a023850dba68c997dbf",
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7": "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
}
_E5 = re.compile(r"intfloat/(multilingual-)?e5-(small|base|large)(-v2)?")


class Manifest(BaseModel):
    max_tokens: int
    prefixes: dict[str, str] = {}  # by role, for models trained with "query: " and the like


@dataclass(frozen=True)
class EncoderModel:
    job: Job
    name: str  # on Hugging Face, or a folder
    cache: Path

    @property
    def revision(self) -> str | None:
        return _PINNED_REVISIONS.get(self.name)

    @property
    def unstated_prefixes(self) -> dict[str, str]:
        """The E5 models need these, but say so only in their read-me."""
        return {"query": "query: ", "document": "passage: "} if _E5.fullmatch(self.name) else {}

    @property
    def folder(self) -> Path:
        slug = self.name.strip("/").replace("/", "--")
        return self.cache / "models" / f"{slug}-{(self.revision or 'main')[:8]}-v{EXPORT_FORMAT}"

    @property
    def downloads(self) -> Path:
        return self.cache / "downloads" / "models"


def encoder_models(settings: Settings) -> dict[Job, EncoderModel]:
    names: dict[Job, str] = {
        "embed": settings.embedding_model,
        "rerank": settings.rerank_model,
        "read": settings.reader_model,
        "entail": settings.entailment_model,
        "screen": settings.safety_model,
    }
    return {job: EncoderModel(job, name, settings.cache) for job, name in names.items() if name != NO_MODEL}


def pictures_folder(settings: Settings) -> Path:
    return settings.cache / "models" / f"{settings.picture_model.strip('/').replace('/', '--')}-v{EXPORT_FORMAT}"


def screen_folder(settings: Settings) -> Path:
    """The classifier is fitted again whenever its model or its examples change."""
    examples = hashlib.sha256(b"".join(path.read_bytes() for path in SAFETY_EXAMPLES)).hexdigest()[:12]
    model = encoder_models(settings)["screen"].folder
    return model.with_name(f"{model.name}-screen-{examples}-v{SCREEN_FORMAT}")
