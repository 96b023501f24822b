import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO
from uuid import UUID, uuid4

from domain.core.settings import Settings


@dataclass(frozen=True)
class Blob:
    id: UUID
    size: int
    sha256: str


class Storage:
    """Blobs on disk under random names, so that no user's file name is ever a path."""

    def __init__(self, settings: Settings) -> None:
        self._root = settings.home / "files"

    def path(self, blob_id: UUID) -> Path:
        return self._root / blob_id.hex[:2] / blob_id.hex

    def save(self, content: BinaryIO) -> Blob:
        blob_id, digest = uuid4(), hashlib.sha256()
        path = self.path(blob_id)
        self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.parent.mkdir(exist_ok=True)
        try:
            with path.open("xb") as target:
                while piece := content.read(1 << 20):
                    digest.update(piece)
                    target.write(piece)
                target.flush()
                os.fsync(target.fileno())
                return Blob(blob_id, target.tell(), digest.hexdigest())
        except BaseException:
            self.delete(blob_id)
            raise

    def head(self, blob_id: UUID, size: int) -> bytes:
        with self.path(blob_id).open("rb") as blob:
            return blob.read(size)

    def delete(self, blob_id: UUID) -> None:
        self.path(blob_id).unlink(missing_ok=True)
