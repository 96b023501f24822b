"""Research libraries. Search and the tutor take a library's id as their `corpusId`."""

from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry

from api.agents import AgentRun, LibraryProposal
from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection, optional_id
from api.core.watching import watch
from api.paper_editing import PaperCollection
from api.paper_imports import PaperImport
from api.papers import Paper, PaperFilter, wanted_by
from api.projects import Project
from api.users import load_name
from domain.agents import proposals, runs
from domain.agents.entities import Decision
from domain.ai import routing
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.corpora import access as corpora
from domain.corpora.entities import CorpusRole
from domain.library import access, activity, browsing, collections, entities, imports, libraries, projects
from domain.library.entities import Happening
from domain.materials import access as materials

strawberry.enum(CorpusRole, name="LibraryRole", description="A READER reads and asks. An AUTHOR also changes.")
strawberry.enum(Happening, name="LibraryEventKind", description="What was done in a library.")


@strawberry.type(description="Someone whom a library is shared with, or its owner.")
class LibraryMember:
    name: str = about("Their name.")
    sign_in_name: str = about("For `shareLibrary`.")
    role: CorpusRole = about("What they may do.")
    is_owner: bool = about("Only the owner shares and deletes.")
    is_viewer: bool = about("Whether it is the caller.")


@strawberry.type(description="A tag or an author, with how many papers have it.")
class PaperFacet:
    key: str = about("For `PaperFilter`.")
    name: str = about("To show.")
    papers: int = about("How many.")


@strawberry.type(description="A line of a library's activity feed.")
class LibraryEvent:
    id: strawberry.ID = about("The event's id.")
    kind: Happening = about("What was done.")
    subject: str = about("What it was done to, or the first of several.")
    count: int = about("Of papers or proposals.")
    run_id: strawberry.ID | None = about("The agent's run that it comes from.")
    created_at: datetime = about("When.")
    user_id: strawberry.Private[UUID | None]

    @classmethod
    def of(cls, row: entities.Event) -> Self:
        shown = row.model_dump(include={"kind", "subject", "count", "created_at", "user_id"})
        return cls(id=as_id(row.id), run_id=optional_id(row.run_id), **shown)

    @strawberry.field(description="Who did it, or started the agent that did.")
    async def person(self, info: Info) -> str | None:
        return await load_name(info, self.user_id)


@strawberry.type(description="A corpus of papers, websites and repositories. It is private until its owner shares it.")
class Library:
    id: strawberry.ID = about("It is also the corpus's.")
    title: str = about("Its name.")
    created_at: datetime = about("When it was made.")
    row: strawberry.Private[entities.Library]

    @classmethod
    def of(cls, row: entities.Library) -> Self:
        return cls(id=as_id(row.id), title=row.title, created_at=row.created_at, row=row)

    @strawberry.field(description="Null for one that is in no organisation, and so can't be shared.")
    async def organization_id(self, info: Info) -> strawberry.ID | None:
        is_personal = self.row.organization_id == (await info.context.principal()).workspace_id
        return None if is_personal else as_id(self.row.organization_id)

    @strawberry.field(description="Whether the caller is one of its authors.")
    async def viewer_can_edit(self, info: Info) -> bool:
        return bool(await info.context.load(corpora.editable_among, self.row.id))

    @strawberry.field(description="Whether a language model may be used for it.")
    async def has_language_model(self, info: Info) -> bool:
        return bool(await info.context.load(routing.by_organization, self.row.organization_id))

    @strawberry.field(description="Which of `arxiv`, `crossref` and `github` this server may ask.")
    def outside_services(self, info: Info) -> list[str]:
        return info.context.runtime.settings.research_services_on

    @strawberry.field(description="How many texts it has.")
    async def material_count(self, info: Info) -> int:
        return await info.context.load(materials.counts_by_corpus, self.row.id) or 0

    @strawberry.field(description="How many proposals await a decision.")
    async def pending_proposal_count(self, info: Info) -> int:
        return await info.context.load(proposals.waiting_counts, self.row.id) or 0

    @strawberry.field(description="Its papers. A cursor serves only the order that it came from.")
    async def papers(
        self,
        info: Info,
        first: First = DEFAULT_PAGE,
        after: After = None,
        filter: PaperFilter | None = None,
        order: browsing.Order = browsing.Order.ADDED,
    ) -> Connection[Paper]:
        async with info.context.work() as work:
            return connection(
                await browsing.page(work, self.row.id, wanted_by(filter), order, Slice(first, after)), Paper.of
            )

    @strawberry.field(description="How many papers match.")
    async def paper_count(self, info: Info, filter: PaperFilter | None = None) -> int:
        if wanted_by(filter) == browsing.Filter():
            return self.row.paper_count
        async with info.context.work() as work:
            return await browsing.count(work, self.row.id, wanted_by(filter))

    @strawberry.field(description="Its commonest tags.")
    async def tags(self, info: Info, search: str | None = None, first: First = DEFAULT_PAGE) -> list[PaperFacet]:
        async with info.context.work() as work:
            return [PaperFacet(**each._asdict()) for each in await browsing.tags(work, self.row.id, search, first)]

    @strawberry.field(description="The authors of most of its papers.")
    async def authors(self, info: Info, search: str | None = None, first: First = DEFAULT_PAGE) -> list[PaperFacet]:
        async with info.context.work() as work:
            return [PaperFacet(**each._asdict()) for each in await browsing.authors(work, self.row.id, search, first)]

    @strawberry.field(
        description=f"By name, each after the one that it is inside. There are {collections.MOST} at most."
    )
    async def collections(self, info: Info) -> list[PaperCollection]:
        async with info.context.work() as work:
            return [*map(PaperCollection.of, (await collections.tree_of(work, self.row.id)).in_order())]

    @strawberry.field(description="Its people.")
    async def members(self, info: Info) -> list[LibraryMember]:
        async with info.context.work() as work:
            return [
                LibraryMember(
                    name=user.name,
                    sign_in_name=user.sign_in_name,
                    role=role,
                    is_owner=user.id == self.row.owner_id,
                    is_viewer=user.id == work.principal.user_id,
                )
                for user, role in await libraries.members(work, self.row.id)
            ]

    @strawberry.field(description="Its projects, newest first.")
    async def projects(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[Project]:
        async with info.context.work() as work:
            return connection(await projects.of_library(work, self.row.id, Slice(first, after)), Project.of)

    @strawberry.field(description="Its imports, newest first.")
    async def imports(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[PaperImport]:
        async with info.context.work() as work:
            return connection(await imports.of_library(work, self.row.id, Slice(first, after)), PaperImport.of)

    @strawberry.field(description="Its agents' runs, newest first.")
    async def agent_runs(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[AgentRun]:
        async with info.context.work() as work:
            return connection(await runs.of_library(work, self.row.id, Slice(first, after)), AgentRun.of)

    @strawberry.field(description="Its agents' proposals: the pending oldest first, and otherwise newest first.")
    async def proposals(
        self,
        info: Info,
        decision: Decision | None = None,
        run_id: strawberry.ID | None = None,
        first: First = DEFAULT_PAGE,
        after: After = None,
    ) -> Connection[LibraryProposal]:
        async with info.context.work() as work:
            page = await proposals.listed(work, self.row.id, decision, parse_optional_id(run_id), Slice(first, after))
            return connection(page, LibraryProposal.of)

    @strawberry.field(description="What has been done in it, newest first.")
    async def activity(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[LibraryEvent]:
        async with info.context.work() as work:
            return connection(await activity.feed(work, self.row.id, Slice(first, after)), LibraryEvent.of)


@strawberry.input(description="A new library.")
class CreateLibraryInput:
    title: str = about("Up to 200 characters.")
    organization_id: strawberry.ID | None = about("The one whose people it can be shared with.", default=None)


@strawberry.input(description="A new name for a library.")
class RenameLibraryInput:
    library_id: strawberry.ID = about("A library that the caller authors.")
    title: str = about("Up to 200 characters.")


@strawberry.input(description="One person's access to a library.")
class ShareLibraryInput:
    library_id: strawberry.ID = about("One that the caller owns, or one that they are leaving.")
    person: str = about("The address or username of someone in its organisation.")
    role: CorpusRole | None = about("Null takes their access away.")


@strawberry.type
class Query:
    @strawberry.field(description="A library that the caller owns, or that is shared with them.")
    async def library(self, info: Info, id: strawberry.ID) -> Library:
        async with info.context.work() as work:
            return Library.of(await access.library_to_read(work, parse_id(id)))

    @strawberry.field(description="The caller's, newest first.")
    async def libraries(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[Library]:
        async with info.context.work() as work:
            return connection(await libraries.mine(work, Slice(first, after)), Library.of)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Anyone who is signed in may, students too.")
    async def create_library(self, info: Info, input: CreateLibraryInput) -> Library:
        async with info.context.work() as work:
            return Library.of(await libraries.create(work, parse_optional_id(input.organization_id), input.title))

    @strawberry.mutation(description="Rename a library.")
    async def rename_library(self, info: Info, input: RenameLibraryInput) -> Library:
        async with info.context.work() as work:
            return Library.of(await libraries.rename(work, parse_id(input.library_id), input.title))

    @strawberry.mutation(description="Give, change or end someone's access.")
    async def share_library(self, info: Info, input: ShareLibraryInput) -> Library:
        async with info.context.work() as work:
            return Library.of(await libraries.share(work, parse_id(input.library_id), input.person, input.role))

    @strawberry.mutation(description="Delete it for good, with all that is in it. For its owner.")
    async def delete_library(self, info: Info, id: strawberry.ID) -> Library:
        async with info.context.work() as work:
            return Library.of(await libraries.delete(work, parse_id(id)))


@strawberry.type
class Subscription:
    @strawberry.subscription(description="A library now, and after its papers, feed or runs have changed.")
    async def library_updated(self, info: Info, id: strawberry.ID) -> AsyncGenerator[Library, None]:
        own = parse_id(id)
        async for library, _ in watch(
            info.context, own, lambda work: activity.standing(work, own), state=lambda now: now[1]
        ):
            yield Library.of(library)
