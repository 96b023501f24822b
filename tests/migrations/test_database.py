from uuid import UUID

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from domain.core.principal import GUEST, Role
from domain.corpora.entities import Corpus
from migrations.runner import all_tables, upgrade
from tests.support.care import furnished_care
from tests.support.courses import furnished_course
from tests.support.documents import NOTES
from tests.support.library import furnished_library
from tests.support.models import add_model, glb
from tests.support.scenes import add_scene, begin, do, vault
from tests.support.study import furnished_study

# They hold nothing of any tenant or person.
GLOBAL_TABLES = {"alembic_version", "installation", "model_choice", "discarded_blobs", "discarded_vectors"}


def unprotected_tables(product):
    rows = product.sql("""
        SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p')
        AND NOT (relrowsecurity AND EXISTS (SELECT FROM pg_policy WHERE polrelid = pg_class.oid))
    """)
    return {name for (name,) in rows} - GLOBAL_TABLES


async def test_every_tenant_table_has_a_policy(product):
    assert unprotected_tables(product) == set(), "call migrations.security.protect() for these"


async def test_that_check_notices_a_new_table(variant):
    product = variant(fresh=True)
    product.sql("CREATE TABLE quizzes (organization_id uuid)")
    assert unprotected_tables(product) == {"quizzes"}


async def test_a_query_with_no_access_rule_still_sees_nothing_of_other_tenants(product, author, student):
    await furnished_course(author, student)
    await do(author, await begin(author, await add_scene(author, vault(), publishes=False), "PREVIEW"), "walk key")
    await author.ingest("notes.md", NOTES)
    await author.mutate("escalateMessage", messageId=(await author.ask("How much is the mooring fee?"))["id"])
    await author.mutate("pinAnswer", corpusId=author.course, question="When?", answer="Soon.")
    for change, details in (
        ("updateModelPolicy", {"isSelfHostedOnly": True}),
        ("addModelProvider", {"name": "openai/a", "apiKey": "k"}),
    ):
        await author.mutate(change, "__typename", organizationId=author.organization, **details)
    await author.mutate("createInviteLink", courseId=author.course)
    await author.mutate("updateAssetLibrary", "isCommercial", organizationId=author.organization, isCommercial=False)
    await add_model(author, "crate.glb", glb())
    await furnished_study(student)
    await furnished_care(author, await product.student_of(author))
    await furnished_library(author)
    product.sql("INSERT INTO study_harvests VALUES (gen_random_uuid(), %s)", author.organization)
    product.sql(
        "INSERT INTO video_analyses SELECT id, organization_id FROM editions WHERE organization_id = %s",
        author.organization,
    )
    of_edition = "SELECT gen_random_uuid(), now(), organization_id, id, {} FROM editions WHERE organization_id = %s"
    for table, own in (("pictures", "1, 0, file_id"), ("edition_holds", "id"), ("reading_pieces", "'a'")):
        product.sql(f"INSERT INTO {table} {of_edition.format(own)}", author.organization)
    tables = all_tables().tables.keys() - GLOBAL_TABLES
    assert [each for each in tables if not product.sql(f"SELECT 1 FROM {each} LIMIT 1")] == [], "give each a row above"
    for principal in (GUEST.joining(UUID(int=7), Role.ADMIN), GUEST):
        async with product.runtime.work(principal) as work:
            counts = {
                table: (await work.execute(sa.text(f"SELECT count(*) FROM {table}"))).scalar() for table in tables
            }
        assert counts == dict.fromkeys(tables, 0)


async def test_a_row_cannot_be_written_into_another_tenant(product, author):
    with pytest.raises(sa.exc.ProgrammingError, match="row-level security"):
        async with product.runtime.work(GUEST.joining(UUID(int=7), Role.ADMIN)) as work:
            await work.add(Corpus(organization_id=UUID(author.organization)))


async def test_the_applications_role_owns_nothing_and_bypasses_nothing(product):
    powers = """SELECT rolsuper, rolbypassrls, EXISTS (SELECT FROM pg_class WHERE relowner = pg_roles.oid)
                FROM pg_roles WHERE rolname = current_user"""
    async with product.runtime.work(GUEST) as work:
        assert tuple((await work.execute(sa.text(powers))).one()) == (False, False, False)


def test_the_migrations_build_what_the_entities_describe_and_can_be_repeated(services):
    upgrade(services.database_url)
    with sa.create_engine(services.database_url, poolclass=sa.NullPool).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []
