from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import TYPE_CHECKING, Any, TypeVar
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import SQLModel
from sqlmodel.ext.asyncio.session import AsyncSession
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.principal import Principal, Role
from domain.core.tables import now

if TYPE_CHECKING:
    from domain.core.runtime import Runtime

T = TypeVar("T")
Row = TypeVar("Row", bound=SQLModel)

_SET_SCOPE = sa.text("SELECT set_config('app.user_id', :user, true), set_config('app.organizations', :scope, true)")


class UnitOfWork:
    """A session, the principal it acts for, and what to do once it has committed."""

    def __init__(self, runtime: "Runtime", session: AsyncSession, principal: Principal) -> None:
        self.runtime, self.session, self.principal = runtime, session, principal
        self.asked_at = now()  # when its request arrived, which on a busy server is well before it runs
        self.address = ""  # where its request came from
        self._changed: set[str] = set()
        self._after_commit: list[Callable[[], Awaitable[None]]] = []
        sa.event.listen(session.sync_session, "after_begin", self._set_scope)

    async def act_as(self, principal: Principal) -> None:
        """Change scope in mid-transaction, as joining or founding an organisation does."""
        self.principal = principal
        await self.execute(_SET_SCOPE, self._scope())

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

    async def execute(
        self, statement: sa.Executable, values: dict[str, Any] | list[dict[str, Any]] | None = None
    ) -> sa.CursorResult[*tuple[Any, ...]]:
        await self.session.flush()
        return await (await self.session.connection()).execute(statement, values)

    def changed(self, *topics: UUID | None) -> None:
        """Wake whoever watches these things, after the commit."""
        self._changed.update(str(topic) for topic in topics if topic)

    def after_commit(self, action: Callable[[], Awaitable[None]]) -> None:
        self._after_commit.append(action)

    async def commit(self) -> None:
        """Also gives the connection back, so call it before waiting on a model. The unit stays usable."""
        await self.session.commit()
        actions, self._after_commit = self._after_commit, []
        topics, self._changed = self._changed, set()
        for action in actions:
            await action()
        if topics:
            await self.runtime.signals.announce(topics)

    def _scope(self) -> dict[str, str]:
        return {"user": str(self.principal.user_id), "scope": "{" + ",".join(map(str, self.principal.roles)) + "}"}

    def _set_scope(self, _session: object, _transaction: object, connection: sa.Connection) -> None:
        if self.principal.roles:
            connection.execute(_SET_SCOPE, self._scope())
