import random
import stat
import zipfile
from contextlib import contextmanager

import psycopg
import pytest
from pydantic import SecretStr

from bench.installation import temporary_installation
from cli.backups import commands
from cli.configuration import keys_of, with_secret
from cli.problems import Problem
from cli.processes.stores import migrate
from domain.files.keeping import KEEP_BLOBS, collect_garbage
from domain.files.storage import SEGMENT
from migrations.runner import revision_of, revisions, upgrade
from tests.support.courses import attach, publish, published_for, write_lessons
from tests.support.documents import NOTES
from tests.support.product import Product, empty_database
from tests.support.quizzes import add_quiz, choice, grades_of, sit

LARGE = random.Random(1).randbytes(SEGMENT + 5)


@contextmanager
def owner_of(url):
    with psycopg.connect(url.replace("+psycopg", ""), autocommit=True) as connection:
        yield connection


def everything_in(url):
    with owner_of(url) as database:
        tables = [name for (name,) in database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]
        return {name: sorted(database.execute(f'SELECT own::text FROM "{name}" own')) for name in tables}


@pytest.fixture(scope="module")
async def school(services, tmp_path_factory):
    """With its own database and key, and a backup of itself."""
    own = {"home": tmp_path_factory.mktemp("home"), "database_url": empty_database(services), "secret_key": None}
    async with Product(with_secret(services.model_copy(update=own))) as product:
        product.runtime.encoder.headers["authorization"] = f"Bearer {keys_of(services).password('encoder')}"
        product.teacher = author = await product.author()
        product.pupil = student = await product.student_of(author)
        await author.ingest("notes.md", NOTES)
        await write_lessons(author, "Knots")
        quiz = await add_quiz(author, choice(), isGraded=True)
        await publish(author)
        await sit(student, quiz, "Red")
        product.reply = await student.ask("How much is the mooring fee?")
        product.attachment = (await attach(author, "chart.bin", LARGE))["id"]
        product.backup = tmp_path_factory.mktemp("backups") / "school.zip"
        commands.back_up(product.settings, product.backup)
        product.rows = everything_in(product.settings.database_url)
        yield product


@pytest.fixture
def elsewhere(services, tmp_path):
    own = {"home": tmp_path / "home", "database_url": empty_database(services, migrated=False), "secret_key": None}
    return services.model_copy(update=own)


async def as_seen_by(school, http):
    def there(person):
        moved = type(person)(school, http)
        moved.token, moved.course = person.token, person.course
        return moved

    author, student = there(school.teacher), there(school.pupil)
    cited = await student.get("message", school.reply["id"], "claims { citations { quote editionId startOffset } }")
    paths = f"/attachments/{school.attachment}", f"/editions/{cited['claims'][0]['citations'][0]['editionId']}/file"
    files = [(await http.get(path, headers=author.headers)).content for path in paths]
    assert files == [LARGE, NOTES]
    return await published_for(student), await grades_of(student), cited, there(school.pupil)


@pytest.mark.slow
async def test_restored_into_an_empty_folder_it_has_the_same_courses_grades_files_and_citations(school, tmp_path):
    assert stat.S_IMODE(school.backup.stat().st_mode) == 0o600
    before = await as_seen_by(school, school.http)
    async with temporary_installation() as copy:
        assert await copy.run("restore", str(school.backup)) == 0, copy.output
        assert await copy.run("backup", str(tmp_path)) == 0, copy.output  # while it is stopped
        await copy.start()
        *after, student = await as_seen_by(school, copy.http)
        assert after == list(before[:3])
        assert before[1]["total"] == 100
        assert "18 euros" in (await student.search("mooring fee"))[0]["text"]
        assert await copy.run("backup", str(tmp_path / "running.zip")) == 0, copy.output
        assert await copy.run("restore", str(school.backup)) == 1
        assert "There is a database here already" in copy.output
    names = [set(zipfile.ZipFile(each).namelist()) for each in (school.backup, *tmp_path.glob("*.zip"))]
    assert names[0] == names[1] == names[2]


@pytest.mark.slow
async def test_every_row_comes_back_and_files_move_between_a_disk_and_a_bucket(school, elsewhere, bucket, tmp_path):
    commands.restore(settings := elsewhere.model_copy(update=bucket), school.backup)
    assert everything_in(settings.database_url) == school.rows
    assert not (settings.home / "files").exists()
    commands.back_up(settings, tmp_path / "again.zip")
    first, second = (zipfile.ZipFile(each) for each in (school.backup, tmp_path / "again.zip"))
    segments = [name for name in first.namelist() if name.startswith("files/")]
    assert len(segments) == 3
    assert [*map(second.read, segments)] == [*map(first.read, segments)]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: whole[: len(whole) // 2], "cut short"),
        (lambda _: b"Not a zip.", "isn't a Coursewright backup"),
        (lambda whole: whole[:5000] + bytes([whole[5000] ^ 1]) + whole[5001:], "database.dump doesn't match"),
    ],
)
def test_a_damaged_backup_is_refused_before_anything_is_written(school, elsewhere, tmp_path, spoil, cause):
    (damaged := tmp_path / "damaged.zip").write_bytes(spoil(school.backup.read_bytes()))
    with pytest.raises(Problem, match=cause):
        commands.restore(elsewhere, damaged)
    assert (elsewhere.home.exists(), everything_in(elsewhere.database_url)) == (False, {})


def test_a_key_that_is_kept_apart_stays_out_and_must_be_given_again(school, elsewhere, tmp_path):
    keys = {"secret_key": SecretStr("s" * 32), "storage_key": SecretStr("f" * 32)}
    commands.back_up(school.settings.model_copy(update=keys), backup := tmp_path / "apart.zip")
    assert "secret.key" not in zipfile.ZipFile(backup).namelist()
    with pytest.raises(Problem, match="Set COURSEWRIGHT_SECRET_KEY"):
        commands.restore(elsewhere, backup)
    with pytest.raises(Problem, match="Set COURSEWRIGHT_STORAGE_KEY"):
        commands.restore(elsewhere.model_copy(update={"secret_key": keys["secret_key"]}), backup)
    with pytest.raises(Problem, match="already exists"):
        commands.back_up(school.settings, backup)


def test_files_that_storage_has_lost_fail_the_backup_but_not_what_is_in_it(school, tmp_path):
    with pytest.raises(Problem, match="2 more files are missing"):
        commands.back_up(school.settings.model_copy(update={"home": tmp_path}), tmp_path / "partial.zip")
    assert "database.dump" in zipfile.ZipFile(tmp_path / "partial.zip").namelist()


async def test_no_file_is_cleared_away_while_a_backup_runs(product, author):
    upload = await author.upload("old.txt", b"Old.")
    product.sql("UPDATE files SET created_at = now() - interval '2 days' WHERE id = %s", upload)
    with owner_of(product.settings.database_url) as backup:
        backup.execute("SELECT pg_advisory_lock(%s)", [KEEP_BLOBS])
        await collect_garbage(product.runtime)
        assert product.sql("SELECT 1 FROM files WHERE id = %s", upload) == [(1,)]
        backup.execute("SELECT pg_advisory_unlock(%s)", [KEEP_BLOBS])
    await collect_garbage(product.runtime)
    assert product.sql("SELECT 1 FROM files WHERE id = %s", upload) == []


def test_a_migration_waits_for_a_backup_that_restores_the_older_database(services, elsewhere, tmp_path):
    newest, older = revisions()[:2]
    upgrade(elsewhere.database_url, older)
    elsewhere.home.mkdir()
    (elsewhere.home / "backups").touch()
    with pytest.raises(Problem, match="backups"):
        migrate(elsewhere)
    assert revision_of(elsewhere.database_url) == older
    (elsewhere.home / "backups").unlink()
    migrate(elsewhere)
    migrate(elsewhere)
    [backup] = (elsewhere.home / "backups").iterdir()
    assert revision_of(elsewhere.database_url) == newest
    commands.restore(
        again := elsewhere.model_copy(update={"database_url": empty_database(services, migrated=False)}), backup
    )
    assert revision_of(again.database_url) == older
