"""Blobs under random names, as segments that are each sealed with AES-256-GCM.

Segments let an upload carry on in any process, and a byte range be read without opening the rest.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO
from uuid import UUID

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from domain.core.errors import Unavailable
from domain.core.keys import Keys
from domain.core.settings import Settings
from domain.files.stores import BLOB_PATHS, DiskStore, S3Store

SEGMENT = 2 * 2**20  # part of the stored format
_NONCE = 12


def extend_digest(digest: str, segment: bytes) -> str:
    """SHA-256 chained over the segments, starting from "". Unlike a plain hash, it can be stored half done."""
    return hashlib.sha256(bytes.fromhex(digest) + segment).hexdigest()


class Storage:
    """Its methods block."""

    def __init__(self, settings: Settings) -> None:
        secret = settings.storage_key or settings.secret_key
        assert secret
        self._keys = Keys(secret.get_secret_value())
        self._root = settings.home / "files"
        self._disk = DiskStore(self._root / "sealed")
        self._store = S3Store(settings.s3_bucket, settings.s3_url) if settings.s3_bucket else self._disk

    def put_segment(self, blob_id: UUID, index: int, content: bytes) -> None:
        self.put_sealed(blob_id, index, self._seal(blob_id, index, content))

    def put_sealed(self, blob_id: UUID, index: int, sealed: bytes) -> None:
        self._store.put(blob_id, index, sealed)

    def sealed(self, blob_id: UUID, index: int) -> bytes | None:
        """A segment as a backup holds it."""
        plain = self._plain_segment(blob_id, index)
        return self._stored(blob_id, index) if plain is None else self._seal(blob_id, index, plain)

    def save(self, blob_id: UUID, content: BinaryIO) -> str:
        """Returns the digest."""
        digest = ""
        for index, segment in enumerate(iter(lambda: content.read(SEGMENT), b"")):
            self.put_segment(blob_id, index, segment)
            digest = extend_digest(digest, segment)
        return digest

    def read(self, blob_id: UUID, start: int, end: int) -> Iterator[bytes]:
        """The bytes from `start` up to `end`, a segment at a time."""
        while start < end:
            index, skipped = divmod(start, SEGMENT)
            piece = self._segment(blob_id, index)[skipped : skipped + end - start]
            if not piece:
                raise _missing()
            yield piece
            start += len(piece)

    def read_bytes(self, blob_id: UUID, start: int, end: int) -> bytes:
        return b"".join(self.read(blob_id, start, end))

    def delete(self, blob_id: UUID) -> None:
        self._plain_path(blob_id).unlink(missing_ok=True)
        for store in {self._store, self._disk}:
            store.delete(blob_id)

    def settle_strays(self) -> None:
        """Seal the files that were stored unencrypted, and move those on disk to the bucket if there is one."""
        for path in list(self._root.glob(BLOB_PATHS)):
            with suppress(FileNotFoundError), path.open("rb") as plain:
                self.save(UUID(path.name), plain)
                path.unlink()
        for blob_id, segments in self._disk.segments() if self._store is not self._disk else ():
            with suppress(FileNotFoundError):
                for segment in segments:
                    if self._store.get(blob_id, int(segment.name)) is None:  # or a resumed upload has replaced it
                        self._store.put(blob_id, int(segment.name), segment.read_bytes())
                self._disk.delete(blob_id)

    def _segment(self, blob_id: UUID, index: int) -> bytes:
        if (plain := self._plain_segment(blob_id, index)) is not None:
            return plain
        sealed = self._stored(blob_id, index)
        if sealed is None:
            raise _missing()
        try:
            return self._cipher(blob_id).decrypt(sealed[:_NONCE], sealed[_NONCE:], str(index).encode())
        except (InvalidTag, ValueError):
            raise Unavailable(
                "This file can't be decrypted. The server's storage key has changed, or the file was altered."
            ) from None

    def _plain_segment(self, blob_id: UUID, index: int) -> bytes | None:
        with suppress(FileNotFoundError), self._plain_path(blob_id).open("rb") as plain:
            plain.seek(index * SEGMENT)
            return plain.read(SEGMENT)
        return None

    def _stored(self, blob_id: UUID, index: int) -> bytes | None:
        return self._store.get(blob_id, index) or self._disk.get(blob_id, index)

    def _seal(self, blob_id: UUID, index: int, content: bytes) -> bytes:
        nonce = os.urandom(_NONCE)
        return nonce + self._cipher(blob_id).encrypt(nonce, content, str(index).encode())

    def _cipher(self, blob_id: UUID) -> AESGCM:
        return AESGCM(self._keys.derive(f"blob:{blob_id.hex}"))

    def _plain_path(self, blob_id: UUID) -> Path:
        """Where storage format 1 kept a file, whole and unencrypted."""
        return self._root / blob_id.hex[:2] / blob_id.hex


def _missing() -> Unavailable:
    return Unavailable("This file is missing from the server's storage. Ask its administrator.")
