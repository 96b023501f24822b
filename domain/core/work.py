import weakref
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import TYPE_CHECKING, Any, TypeVar
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.orm import SessionTransaction
from sqlmodel import Session, SQLModel
from sqlmodel.ext.asyncio.session import AsyncSession
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.prepared import values_of
from domain.core.principal import Principal, Role
from domain.core.tables import now

if TYPE_CHECKING:
    from domain.core.runtime import Runtime

T = TypeVar("T")
Row = TypeVar("Row", bound=SQLModel)

_SET_SCOPE = sa.text("SELECT set_config('app.user_id', :user, true), set_config('app.organizations', :scope, true)")
_BEGIN_IN_SCOPE = "BEGIN; SET LOCAL app.user_id = '{user}'; SET LOCAL app.organizations = '{scope}'"  # UUIDs alone


class _ScopedSession(Session):
    """Connections are in autocommit, so that beginning a transaction and setting its scope take one trip."""


@sa.event.listens_for(_ScopedSession, "after_begin")
def _begin(session: Session, transaction: SessionTransaction, connection: sa.Connection) -> None:
    if not transaction.nested:
        principal = session.info["work"]().principal
        connection.exec_driver_sql(_BEGIN_IN_SCOPE.format(**_scope_of(principal)) if principal.roles else "BEGIN")


def _scope_of(principal: Principal) -> dict[str, str]:
    return {"user": str(principal.user_id), "scope": "{" + ",".join(map(str, principal.roles)) + "}"}


class UnitOfWork:
    """A session, the principal it acts for, and what to do once it has committed."""

    def __init__(self, runtime: "Runtime", principal: Principal) -> None:
        self.runtime, self.principal = runtime, principal
        self.session = AsyncSession(
            runtime.engine, expire_on_commit=False, sync_session_class=_ScopedSession, info={"work": weakref.ref(self)}
        )
        self.asked_at = now()  # when its request arrived, which on a busy server is well before it runs
        self.address = ""  # where its request came from
        self._recalled: dict[Hashable, tuple[Any, int]] = {}
        self._changed: set[str] = set()
        self._after_commit: list[Callable[[], Awaitable[None]]] = []

    async def act_as(self, principal: Principal) -> None:
        """Change scope in mid-transaction, as joining or founding an organisation does."""
        self.principal = principal
        await self.execute(_SET_SCOPE, _scope_of(principal))

    @asynccontextmanager
    async def as_someone(self, principal: Principal) -> AsyncIterator[None]:
        """For part of a transaction. The caller has decided that it may."""
        before = self.principal
        await self.act_as(principal)
        try:
            yield
            await self.act_as(before)
        finally:
            self.principal = before

    def reaching(self, organization_id: UUID) -> AbstractAsyncContextManager[None]:
        """Lets part of a transaction past row-level security into one more organisation."""
        held = self.principal.roles.get(organization_id, Role.STUDENT)
        return self.as_someone(self.principal.joining(organization_id, held))

    async def lock(self, name: str) -> None:
        """Until the commit."""
        await self.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtextextended(name, 0))))

    async def add(self, row: Row) -> Row:
        self.session.add(row)
        await self.session.flush()
        return row

    async def insert(self, rows: Sequence[SQLModel]) -> None:
        """Many rows of one table, which the session does not keep."""
        if rows:
            kind = type(rows[0])
            await self.execute(
                sa.insert(kind), [{name: getattr(row, name) for name in kind.model_fields} for row in rows]
            )

    async def first(self, statement: SelectOfScalar[T]) -> T | None:
        return (await self.session.exec(statement)).first()

    async def all(self, statement: SelectOfScalar[T]) -> Sequence[T]:
        return (await self.session.exec(statement)).all()

    async def run(self, prepared: SelectOfScalar[T], **values: Any) -> Sequence[T]:
        """A statement of the kind that `domain.core.prepared` describes."""
        return (await self.session.exec(prepared, params=values_of(self.principal) | values)).all()

    async def run_rows(self, prepared: Any, **values: Any) -> Sequence[Any]:
        """Likewise, for one that selects several things."""
        given = values_of(self.principal) | values
        return await self.session.run_sync(lambda own: sa.orm.Session.execute(own, prepared, given).all())

    async def execute(
        self, statement: sa.Executable, values: dict[str, Any] | list[dict[str, Any]] | None = None
    ) -> sa.CursorResult[*tuple[Any, ...]]:
        await self.session.flush()
        return await (await self.session.connection()).execute(statement, values)

    async def recall(self, key: Hashable, read: Callable[[], Awaitable[T]], rows_in: Callable[[T], int]) -> T:
        """Something that never changes. Others get it after the commit, since this transaction may be making it."""
        found: T | None = self.runtime.remembered.get(key) or self._recalled.get(key, (None,))[0]
        if found is None:
            found = await read()
            self._recalled[key] = found, rows_in(found)
        return found

    def changed(self, *topics: UUID | None) -> None:
        """Wake whoever watches these things, after the commit."""
        self._changed.update(str(topic) for topic in topics if topic)

    def after_commit(self, action: Callable[[], Awaitable[None]]) -> None:
        self._after_commit.append(action)

    async def commit(self) -> None:
        """Also gives the connection back, so call it before waiting on a model. The unit stays usable."""
        await self.session.commit()
        while self._recalled:
            key, entry = self._recalled.popitem()
            self.runtime.remembered.keep(key, *entry)
        actions, self._after_commit = self._after_commit, []
        topics, self._changed = self._changed, set()
        for action in actions:
            await action()
        if topics:
            await self.runtime.signals.announce(topics)
