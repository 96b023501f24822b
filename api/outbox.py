from datetime import datetime

import strawberry

from api.core.context import Info
from api.core.fields import After, Connection, First, about, as_id, connection
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.mail import entities, outbox
from domain.mail.entities import MailStatus

__all__ = ["MailStatus"]  # other types must take it from here, where it is described

strawberry.enum(MailStatus, description="HELD mail was written with no mail server set, and is never sent.")


@strawberry.type(description="An email of the last 30 days.")
class Mail:
    id: strawberry.ID = about("The mail's id.")
    created_at: datetime = about("When it was written.")
    recipient: str = about("Its address.")
    subject: str = about("Its subject.")
    status: MailStatus = about("Where it stands.")
    error: str | None = about("What the mail server said at the last try, if it failed.")
    body: str | None = about("Its text, if it is held or has failed, for the admin to pass on.")


@strawberry.type
class Query:
    @strawberry.field(description="The installation's mail, newest first. For the platform admin.")
    async def outbox(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[Mail]:
        def wrap(row: entities.Mail) -> Mail:
            shown = row.model_dump(include={"created_at", "recipient", "subject", "status", "error"})
            return Mail(id=as_id(row.id), body=outbox.body_for_admin(info.context.runtime.keys, row), **shown)

        async with info.context.work() as work:
            return connection(await outbox.recent(work, Slice(first, after)), wrap)
