from uuid import UUID

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from domain.core.principal import GUEST, Role
from domain.core.tables import all_tables
from domain.corpora.entities import Corpus
from migrations.runner import upgrade
from tests.support.furnishing import furnish

# They hold nothing of any tenant or person.
GLOBAL_TABLES = {
    "alembic_version",
    "installation",
    "model_choice",
    "discarded_blobs",
    "discarded_vectors",
    "plans",
    "flags",
}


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
    await furnish(author, student)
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
