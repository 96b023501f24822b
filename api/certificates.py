from datetime import datetime
from typing import Self
from zoneinfo import ZoneInfo

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from domain.certificates import entities, register
from domain.certificates.register import CertificateStatus
from domain.core.paging import DEFAULT_PAGE, Slice

strawberry.enum(CertificateStatus, description="An EXPIRING certificate is still valid, and can be renewed.")


@strawberry.type(description="Proof that someone completed a course. It keeps the names as they were then.")
class Certificate:
    id: strawberry.ID = about("The certificate's id.")
    code: str = about("Printed on it. Whoever has the code can check it.")
    student_name: str = about("Who earned it.")
    course_title: str = about("For what.")
    organization_name: str = about("Who gave it.")
    status: CertificateStatus = about("Whether it holds today.")
    issued_at: datetime = about("In the course's time zone.")
    expires_at: datetime | None = about("Null if it never does.")
    path: strawberry.Private[str]

    @classmethod
    def of(cls, row: entities.Certificate) -> Self:
        zone = ZoneInfo(row.time_zone)
        return cls(
            id=as_id(row.id),
            status=register.status_of(row),
            issued_at=row.created_at.astimezone(zone),
            expires_at=row.expires_at.astimezone(zone) if row.expires_at else None,
            path=register.path_of(row),
            **row.model_dump(include={"code", "student_name", "course_title", "organization_name"}),
        )

    @strawberry.field(description="Its public page. The PDF is at this address plus `/pdf`.")
    def url(self, info: Info) -> str:
        return info.context.link(self.path)


@strawberry.type
class Query:
    @strawberry.field(description="The certificate that has this code. Open to guests.")
    async def certificate(self, info: Info, code: str) -> Certificate:
        async with info.context.public_work() as work:
            return Certificate.of(await register.look_up(work, code))

    @strawberry.field(description="The caller's certificates, newest first.")
    async def certificates(
        self, info: Info, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[Certificate]:
        async with info.context.work() as work:
            return connection(await register.mine(work, Slice(first, after)), Certificate.of)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Withdraw a certificate. Its holder may take the course again. For authors.")
    async def revoke_certificate(self, info: Info, id: strawberry.ID) -> Certificate:
        async with info.context.work() as work:
            return Certificate.of(await register.revoke(work, parse_id(id)))
