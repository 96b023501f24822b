from datetime import datetime

import strawberry

from api.conversations import Conversation
from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.counsellor import agenda, counselling, memory


@strawberry.type(description="Something that the caller told the counsellor, which it may bring up again.")
class CounsellorMemory:
    id: strawberry.ID = about("The memory's id.")
    text: str = about("The caller's own words.")
    created_at: datetime = about("When they were said.")


@strawberry.type
class Query:
    @strawberry.field(description="The caller's conversations with the study counsellor, newest first.")
    async def counsellor_conversations(
        self, info: Info, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[Conversation]:
        async with info.context.work() as work:
            return connection(await counselling.conversations(work, Slice(first, after)), Conversation.of)

    @strawberry.field(
        description=f"All that the counsellor remembers, newest first. It keeps {memory.MOST_KEPT} things."
    )
    async def counsellor_memories(self, info: Info) -> list[CounsellorMemory]:
        async with info.context.work() as work:
            return [
                CounsellorMemory(id=as_id(each.id), text=each.text, created_at=each.created_at)
                for each in await memory.listed(work)
            ]

    @strawberry.field(description="The caller's nearest deadlines and tasks, as the counsellor is told them.")
    async def counsellor_agenda(self, info: Info) -> list[str]:
        async with info.context.work() as work:
            return await agenda.lines(work, info.context.caller.language)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        description="Start a conversation with the counsellor, who speaks first. Go on with `sendMessage`."
    )
    async def start_counselling(self, info: Info) -> Conversation:
        async with info.context.work() as work:
            return Conversation.of(await counselling.start(work, language=info.context.caller.language))

    @strawberry.mutation(
        description="Erase one of the counsellor's memories. The conversation that it came from stays."
    )
    async def erase_counsellor_memory(self, info: Info, id: strawberry.ID) -> bool:
        async with info.context.work() as work:
            return bool(await memory.erase(work, parse_id(id)))

    @strawberry.mutation(description="Erase all the counsellor's memories, and return how many there were.")
    async def erase_counsellor_memories(self, info: Info) -> int:
        async with info.context.work() as work:
            return await memory.erase(work, None)
