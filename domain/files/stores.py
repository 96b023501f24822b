"""Where a blob's segments lie: in a folder or in an S3 bucket. Neither sees anything but ciphertext."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

import structlog

from domain.core.errors import Unavailable

BLOB_PATHS = "??/" + "[0-9a-f]" * 32

log = structlog.get_logger()


class DiskStore:
    def __init__(self, root: Path) -> None:
        self._root = root

    def put(self, blob_id: UUID, index: int, content: bytes) -> None:
        """Whole or not at all, since a resumed upload replaces its last segment."""
        folder = self._folder(blob_id)
        self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(parents=True, exist_ok=True)
        with (draft := folder / f"{index}.{uuid4().hex}").open("wb") as target:
            target.write(content)
            target.flush()
            os.fsync(target.fileno())
        draft.replace(folder / str(index))

    def get(self, blob_id: UUID, index: int) -> bytes | None:
        try:
            return (self._folder(blob_id) / str(index)).read_bytes()
        except FileNotFoundError:
            return None

    def delete(self, blob_id: UUID) -> None:
        shutil.rmtree(self._folder(blob_id), ignore_errors=True)

    def segments(self) -> Iterator[tuple[UUID, list[Path]]]:
        for folder in list(self._root.glob(BLOB_PATHS)):
            yield UUID(folder.name), [path for path in folder.glob("*") if path.name.isdecimal()]

    def _folder(self, blob_id: UUID) -> Path:
        return self._root / blob_id.hex[:2] / blob_id.hex


class S3Store:
    """Credentials and the region come from the usual AWS_* variables, files or role."""

    def __init__(self, bucket: str, url: str | None) -> None:
        self._bucket, self._url = bucket, url

    def put(self, blob_id: UUID, index: int, content: bytes) -> None:
        with self._client() as client:
            client.put_object(Bucket=self._bucket, Key=f"{_prefix(blob_id)}{index}", Body=content)

    def get(self, blob_id: UUID, index: int) -> bytes | None:
        with self._client() as client:
            try:
                return bytes(client.get_object(Bucket=self._bucket, Key=f"{_prefix(blob_id)}{index}")["Body"].read())
            except client.exceptions.NoSuchKey:
                return None

    def delete(self, blob_id: UUID) -> None:
        with self._client() as client:
            for page in client.get_paginator("list_objects_v2").paginate(Bucket=self._bucket, Prefix=_prefix(blob_id)):
                # One by one: the bulk call needs a checksum on which S3's imitators disagree.
                for segment in page.get("Contents", []):
                    client.delete_object(Bucket=self._bucket, Key=segment["Key"])

    def fault(self) -> str | None:
        """Why the bucket can't be used, in the service's words."""
        try:
            with self._client() as client:
                client.head_bucket(Bucket=self._bucket)
        except Unavailable as error:
            return str(error.__cause__)
        return None

    @contextmanager
    def _client(self) -> Iterator[Any]:
        from botocore.exceptions import BotoCoreError, ClientError

        try:
            yield _s3_client(self._url)
        except (BotoCoreError, ClientError) as error:
            log.warning("s3_failed", error=str(error))
            raise Unavailable("The server's file storage isn't answering. Try again in a moment.") from error


def _prefix(blob_id: UUID) -> str:
    return f"files/{blob_id.hex}/"


@cache
def _s3_client(url: str | None) -> Any:
    import boto3
    from botocore.config import Config

    config = Config(
        connect_timeout=5,
        read_timeout=30,
        retries={"mode": "standard", "max_attempts": 2},
        max_pool_connections=32,
        request_checksum_calculation="when_required",  # each segment carries a tag of its own
        response_checksum_validation="when_required",
    )
    return boto3.Session().client("s3", endpoint_url=url, config=config)
