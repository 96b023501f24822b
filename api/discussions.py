from datetime import datetime
from typing import Annotated, Self

import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.groups import Group, load_group
from api.users import load_name
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.corpora import access as corpora
from domain.discussions import announcements, entities, posts
from domain.discussions.entities import PostStatus

strawberry.enum(PostStatus, description="Only its writer and the course's authors see a PENDING or HIDDEN post.")


@strawberry.type(description="A message from a course's authors to its students.")
class Announcement:
    id: strawberry.ID = about("The announcement's id.")
    created_at: datetime = about("When it was made.")
    title: str = about("Its title.")
    text: str = about("Plain text.")
    row: strawberry.Private[entities.Announcement]

    @classmethod
    def of(cls, row: entities.Announcement) -> Self:
        return cls(id=as_id(row.id), created_at=row.created_at, title=row.title, text=row.text, row=row)

    @strawberry.field(description="The name of its writer.")
    async def writer(self, info: Info) -> str | None:
        return await load_name(info, self.row.user_id)

    @strawberry.field(description="Who it is for. Null for everyone.")
    async def group(self, info: Info) -> Group | None:
        return await load_group(info, self.row.group_id)


@strawberry.type(description="A post under a lesson.")
class Post:
    id: strawberry.ID = about("The post's id.")
    created_at: datetime = about("When it was written.")
    lesson_id: strawberry.ID = about("The lesson.")
    lesson_title: str = about("Its title then.")
    text: str = about("Plain text. Empty once deleted.")
    status: PostStatus = about("Who sees it.")
    is_by_author: bool = about("Whether an author of the course wrote it.")
    row: strawberry.Private[entities.Post]

    @classmethod
    def of(cls, row: entities.Post) -> Self:
        shown = row.model_dump(include={"created_at", "lesson_title", "text", "status", "is_by_author"})
        return cls(id=as_id(row.id), lesson_id=as_id(row.lesson_id), row=row, **shown)

    @strawberry.field(description="The name of its writer. Null once deleted.")
    async def writer(self, info: Info) -> str | None:
        return None if self.status is PostStatus.DELETED else await load_name(info, self.row.user_id)

    @strawberry.field(description="Whether the caller wrote it.")
    async def is_mine(self, info: Info) -> bool:
        return self.row.user_id == (await info.context.principal()).user_id

    @strawberry.field(description="Whether a student has asked the authors to look at it. Only they are told.")
    async def is_reported(self, info: Info) -> bool:
        return self.row.is_reported and bool(await info.context.load(corpora.editable_among, self.row.course_id))

    @strawberry.field(description=f"Oldest first, up to {posts.MAX_REPLIES}. A reply has none of its own.")
    async def replies(self, info: Info) -> list["Post"]:
        return list(map(Post.of, await info.context.load(posts.replies, self.row.id) or []))


@strawberry.input(description="A new announcement.")
class CreateAnnouncementInput:
    course_id: strawberry.ID = about("The course.")
    title: str = about("Up to 200 characters.")
    text: str = about(f"Up to {announcements.MAX_TEXT} characters.")
    group_id: strawberry.ID | None = about("Left out, it is for everyone.", default=None)
    sends_mail: bool = about("Mail it to them too.", default=True)


@strawberry.input(description="A new post.")
class CreatePostInput:
    course_id: strawberry.ID = about("The course.")
    lesson_id: strawberry.ID = about("A lesson that is open to the caller.")
    text: str = about(f"Up to {posts.MAX_TEXT} characters.")
    parent_id: strawberry.ID | None = about("The post that it answers.", default=None)


@strawberry.input(description="An author's decision on a post.")
class ModeratePostInput:
    post_id: strawberry.ID = about("The post.")
    status: PostStatus = about("VISIBLE or HIDDEN. Either clears a report.")


@strawberry.type
class Query:
    @strawberry.field(description="The announcements of a course that are for the caller, newest first.")
    async def announcements(
        self, info: Info, course_id: strawberry.ID, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[Announcement]:
        async with info.context.work() as work:
            return connection(
                await announcements.listed(work, parse_id(course_id), Slice(first, after)), Announcement.of
            )

    @strawberry.field(description="The threads under a lesson, newest first. They follow it through every version.")
    async def discussion(
        self,
        info: Info,
        course_id: strawberry.ID,
        lesson_id: strawberry.ID,
        first: First = DEFAULT_PAGE,
        after: After = None,
    ) -> Connection[Post]:
        async with info.context.work() as work:
            return connection(
                await posts.threads(work, parse_id(course_id), parse_id(lesson_id), Slice(first, after)), Post.of
            )

    @strawberry.field(description="The posts under all a course's lessons, newest first. For its authors.")
    async def posts(
        self,
        info: Info,
        course_id: strawberry.ID,
        first: First = DEFAULT_PAGE,
        after: After = None,
        needs_review: Annotated[bool, strawberry.argument(description="Only the pending and the reported.")] = False,
    ) -> Connection[Post]:
        async with info.context.work() as work:
            page = await posts.to_moderate(work, parse_id(course_id), Slice(first, after), needs_review=needs_review)
        return connection(page, Post.of)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Make an announcement. For authors.")
    async def create_announcement(self, info: Info, input: CreateAnnouncementInput) -> Announcement:
        said, group_id = (parse_id(input.course_id), input.title, input.text), parse_optional_id(input.group_id)
        async with info.context.work() as work:
            return Announcement.of(
                await announcements.announce(work, *said, group_id=group_id, sends_mail=input.sends_mail)
            )

    @strawberry.mutation(description="Delete an announcement. For authors.")
    async def delete_announcement(self, info: Info, id: strawberry.ID) -> Announcement:
        async with info.context.work() as work:
            return Announcement.of(await announcements.delete(work, parse_id(id)))

    @strawberry.mutation(description="Post under a lesson. A student's post is PENDING if the course needs approval.")
    async def create_post(self, info: Info, input: CreatePostInput) -> Post:
        ids = parse_id(input.course_id), parse_id(input.lesson_id)
        async with info.context.work() as work:
            return Post.of(await posts.write(work, *ids, input.text, parse_optional_id(input.parent_id)))

    @strawberry.mutation(description="Ask the authors to look at a post.")
    async def report_post(self, info: Info, id: strawberry.ID) -> Post:
        async with info.context.work() as work:
            return Post.of(await posts.report(work, parse_id(id)))

    @strawberry.mutation(description="Show or hide a post. For authors.")
    async def moderate_post(self, info: Info, input: ModeratePostInput) -> Post:
        async with info.context.work() as work:
            return Post.of(await posts.moderate(work, parse_id(input.post_id), input.status))

    @strawberry.mutation(description="Erase the words of the caller's own post.")
    async def delete_post(self, info: Info, id: strawberry.ID) -> Post:
        async with info.context.work() as work:
            return Post.of(await posts.delete(work, parse_id(id)))
