from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import about, as_id
from api.kinds import BlockKind
from api.organizations import OrganizationId
from domain.lti import deep_linking, entities, platforms


@strawberry.type(description="The addresses to enter in a learning platform.")
class LtiToolUrls:
    login: str = about("For OpenID Connect login initiation.")
    launch: str = about("The tool's address, the redirect URI, and the address for deep linking.")
    keys: str = about("Our public key set.")


@strawberry.type(
    description="A learning platform, such as Moodle or Canvas. Its details are empty until it is registered."
)
class LtiPlatform:
    id: strawberry.ID = about("The platform's id.")
    name: str = about("What admins call it.")
    issuer: str = about("Its platform id.")
    client_id: str = about("Ours, there.")
    deployment_ids: list[str] = about("The deployments that may launch.")
    login_url: str = about("For authentication requests.")
    token_url: str = about("For access tokens.")
    keys_url: str = about("Its public key set.")

    @classmethod
    def of(cls, row: entities.LtiPlatform) -> Self:
        return cls(id=as_id(row.id), **row.model_dump(exclude={"id", "created_at", "organization_id", "sealed_key"}))

    @strawberry.field(description="Our addresses for it.")
    def tool_urls(self, info: Info) -> LtiToolUrls:
        settings = info.context.runtime.settings
        return LtiToolUrls(
            **{each: platforms.our_url(settings, UUID(self.id), each) for each in ("login", "launch", "keys")}
        )


@strawberry.type(description="A course, lesson or activity that an instructor can place in their platform.")
class LtiChoice:
    id: strawberry.ID = about("Its id.")
    title: str = about("Its title.")
    kind: BlockKind | None = about("Of an activity.", default=None)


@strawberry.type(description="A deep linking response, for the browser to post.")
class LtiResponse:
    return_url: str = about("Where to post it.")
    jwt: str = about("The value of the form's `JWT` field.")


@strawberry.input(description="A new learning platform.")
class AddLtiPlatformInput:
    organization_id: strawberry.ID = about("An organisation that the caller administers.")
    name: str = about("Up to 200 characters.")


@strawberry.input(description="What a learning platform says of itself once it has been given our addresses.")
class RegisterLtiPlatformInput:
    platform_id: strawberry.ID = about("The platform.")
    name: str = about("Up to 200 characters.")
    issuer: str = about("Its platform id.")
    client_id: str = about("Ours, there.")
    deployment_ids: list[str] = about("At least one.")
    login_url: str = about("For authentication requests.")
    token_url: str = about("For access tokens.")
    keys_url: str = about("Its public key set.")


@strawberry.input(description="What an instructor has chosen.")
class ChooseLtiContentInput:
    ticket: str = about("From the address that their platform's launch led to. It is spent.")
    course_id: strawberry.ID = about("One of `ltiCourses`.")
    choice_id: strawberry.ID = about("One of its `ltiChoices`.")


@strawberry.type
class Query:
    @strawberry.field(description="An organisation's learning platforms, oldest first. For its admins.")
    async def lti_platforms(self, info: Info, organization_id: OrganizationId) -> list[LtiPlatform]:
        async with info.context.work() as work:
            return [*map(LtiPlatform.of, await platforms.listed(work, parse_id(organization_id)))]

    @strawberry.field(description="The published courses that the holder of a deep linking ticket can choose from.")
    async def lti_courses(self, info: Info, ticket: str) -> list[LtiChoice]:
        async with info.context.public_work() as work:
            return [LtiChoice(id=as_id(each.id), title=each.title) for each in await deep_linking.courses(work, ticket)]

    @strawberry.field(description="One such course's lessons, each followed by its quizzes and practicals.")
    async def lti_choices(self, info: Info, ticket: str, course_id: strawberry.ID) -> list[LtiChoice]:
        async with info.context.public_work() as work:
            found = await deep_linking.choices(work, ticket, parse_id(course_id))
        return [
            LtiChoice(id=as_id(each.block_id or each.lesson_id), title=each.title, kind=each.kind) for each in found
        ]


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Add a learning platform, to get our addresses for it.")
    async def add_lti_platform(self, info: Info, input: AddLtiPlatformInput) -> LtiPlatform:
        async with info.context.work() as work:
            return LtiPlatform.of(await platforms.add(work, parse_id(input.organization_id), input.name))

    @strawberry.mutation(description="Give a learning platform's details.")
    async def register_lti_platform(self, info: Info, input: RegisterLtiPlatformInput) -> LtiPlatform:
        given = platforms.Registration(**{name: each for name, each in vars(input).items() if name != "platform_id"})
        async with info.context.work() as work:
            return LtiPlatform.of(await platforms.register(work, parse_id(input.platform_id), given))

    @strawberry.mutation(
        description="Remove a learning platform. Its links stop working, and its students' records stay."
    )
    async def remove_lti_platform(self, info: Info, id: strawberry.ID) -> LtiPlatform:
        async with info.context.work() as work:
            return LtiPlatform.of(await platforms.remove(work, parse_id(id)))

    @strawberry.mutation(description="Answer a deep linking request.")
    async def choose_lti_content(self, info: Info, input: ChooseLtiContentInput) -> LtiResponse:
        async with info.context.public_work() as work:
            url, message = await deep_linking.choose(
                work, input.ticket, parse_id(input.course_id), parse_id(input.choice_id)
            )
        return LtiResponse(return_url=url, jwt=message)
