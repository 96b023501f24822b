import io
import random
from uuid import uuid4

import boto3
import pytest
from pydantic import SecretStr

from cli.processes.ports import free_port
from domain.core.errors import Unavailable
from domain.core.settings import Settings
from domain.files.keeping import collect_garbage
from domain.files.storage import SEGMENT, Storage
from tests.support.documents import NOTES

CONTENT = NOTES + random.Random(2).randbytes(2 * SEGMENT)


def storage_in(home, key="k", **options):
    return Storage(Settings(home=home, secret_key=SecretStr(key * 32), **options))


def files_in(home):
    return [path for path in (home / "files").rglob("*") if path.is_file()]


def objects_in(bucket, blob):
    client = boto3.client("s3", endpoint_url=bucket["s3_url"])
    listed = client.list_objects_v2(Bucket="materials", Prefix=f"files/{blob.hex}").get("Contents", [])
    return [client.get_object(Bucket="materials", Key=each["Key"])["Body"].read() for each in listed]


@pytest.mark.parametrize("place", ["disk", "s3"])
def test_what_is_stored_is_unreadable_and_any_range_comes_back(tmp_path, request, place):
    bucket = request.getfixturevalue("bucket") if place == "s3" else {}
    storage, blob = storage_in(tmp_path, **bucket), uuid4()
    storage.save(blob, io.BytesIO(CONTENT))

    def stored():
        return [path.read_bytes() for path in files_in(tmp_path)] + (objects_in(bucket, blob) if bucket else [])

    assert [b"Harbour" in segment for segment in stored()] == [False] * 3
    for start, end in ((0, len(CONTENT)), (5, 9), (SEGMENT - 1, SEGMENT + 1), (SEGMENT, 2 * SEGMENT)):
        assert storage.read_bytes(blob, start, end) == CONTENT[start:end]
    storage.delete(blob)
    assert stored() == []
    with pytest.raises(Unavailable, match="missing"):
        storage.read_bytes(blob, 0, 1)


def test_a_file_needs_its_key_and_its_segments_in_order(tmp_path):
    storage_in(tmp_path).save(blob := uuid4(), io.BytesIO(CONTENT))
    assert storage_in(tmp_path, "new", storage_key=SecretStr("k" * 32)).read_bytes(blob, 0, 9) == CONTENT[:9]
    with pytest.raises(Unavailable, match="can't be decrypted"):
        storage_in(tmp_path, "new").read_bytes(blob, 0, 9)
    first, second, _ = sorted(files_in(tmp_path))
    first.write_bytes(second.read_bytes())
    with pytest.raises(Unavailable, match="can't be decrypted"):
        storage_in(tmp_path).read_bytes(blob, 0, 9)


def test_files_stored_in_the_clear_are_sealed_and_follow_the_installation_to_a_bucket(tmp_path, bucket):
    blob = uuid4()
    (plain := tmp_path / "files" / blob.hex[:2] / blob.hex).parent.mkdir(parents=True)
    plain.write_bytes(CONTENT)
    for storage, left_on_disk in ((storage_in(tmp_path), 3), (storage_in(tmp_path, **bucket), 0)):
        assert storage.read_bytes(blob, 3, len(CONTENT)) == CONTENT[3:]
        storage.settle_strays()
        assert [b"Harbour" in path.read_bytes() for path in files_in(tmp_path)] == [False] * left_on_disk
        assert storage.read_bytes(blob, 3, len(CONTENT)) == CONTENT[3:]


async def test_a_material_lives_and_dies_in_the_bucket(variant, bucket):
    product = variant(fresh=True, **bucket)
    author = await product.author()
    material = await author.ingest("notes.md", NOTES)
    [(blob,)] = product.sql("SELECT DISTINCT blob_id FROM files")
    url = (await author.get("material", material["id"], "edition { fileUrl }"))["edition"]["fileUrl"]
    assert (await author.http.get(url, headers=author.headers | {"range": "bytes=-7"})).content == NOTES[-7:]
    assert len(objects_in(bucket, blob)) == 1
    await author.act_on("deleteMaterial", material["id"])
    await collect_garbage(product.runtime)
    assert objects_in(bucket, blob) == []


def test_a_bucket_that_is_down_is_named_as_the_cause(tmp_path, bucket):
    with pytest.raises(Unavailable, match="file storage isn't answering"):
        storage_in(tmp_path, s3_bucket="materials", s3_url=f"http://127.0.0.1:{free_port()}").read_bytes(uuid4(), 0, 1)
