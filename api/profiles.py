"""The caller's own profile."""

from typing import Self

import strawberry

from api.core.context import Info, parse_optional_id
from api.core.fields import about
from domain.core.work import UnitOfWork
from domain.identity import accounts
from domain.profiles import avatars, entities, own, styles
from domain.profiles.entities import AvatarKind, StudyStyle, Tone
from domain.profiles.styles import Depth, TopicOrder

strawberry.enum(StudyStyle, description="How someone likes to study. It sets their `StudyDefaults`.")
strawberry.enum(Tone, description="Of a language model's replies, and of study mode's feedback.")
strawberry.enum(AvatarKind, description="Which character speaks for the tutor, if any.")
strawberry.enum(TopicOrder, description="How a study round goes through the topics.")
strawberry.enum(Depth, name="ExplanationLevel", description="CHILD is “like I'm five”.")


@strawberry.type(description="What is used where a call leaves it out.")
class StudyDefaults:
    topic_order: TopicOrder = about("In a round.")
    round_length: int = about("Questions in a round.")
    card_count: int = about("Cards in a new deck.")
    new_cards_a_day: int = about("How many unseen cards the daily review brings in.")
    retention: float = about("The chance of recalling a card at which FSRS brings it back.")
    daily_minutes: int = about("In a new plan.")
    depth: Depth = about("Of an explanation.")


@strawberry.type(description="How a person wants to be taught. Only they can read it.")
class Profile:
    style: StudyStyle | None = about("Null until they have chosen.")
    display_name: str = about("What the product calls them. Unless they have set one, their account's name.")
    pronouns: str = about("They are passed to a language model, for languages that need them. It may be empty.")
    tone: Tone = about("How they want to be spoken to.")
    language: str = about("Of their mail, their calendar and the cards made from their mistakes.")
    time_zone: str = about("Where their days begin and end, as an IANA name.")
    reads_aloud: bool = about("Whether every reply of the tutor is spoken.")
    avatar: AvatarKind = about("Which character is shown.")
    defaults: StudyDefaults = about("What their style sets.")
    avatar_url: str | None = about("Of the VRM file that they uploaded.")

    @classmethod
    async def of(cls, info: Info, work: UnitOfWork, row: entities.Profile) -> Self:
        user, shown = await accounts.me(work), {"style", "pronouns", "tone", "time_zone", "reads_aloud", "avatar"}
        return cls(
            display_name=row.display_name or user.name,
            language=user.language,
            defaults=StudyDefaults(**styles.defaults_of(row)._asdict()),
            avatar_url=info.context.link(f"/avatars/{row.avatar_file_id}.vrm") if row.avatar_file_id else None,
            **row.model_dump(include=shown),
        )


@strawberry.input(description="What to change. What is left out stays.")
class UpdateProfileInput:
    style: StudyStyle | None = about("It sets the defaults.", default=None)
    display_name: str | None = about(f"Up to {own.LONGEST_NAME} characters.", default=None)
    pronouns: str | None = about(f"Up to {own.LONGEST_PRONOUNS} characters.", default=None)
    tone: Tone | None = about("How to be spoken to.", default=None)
    language: str | None = about("`en` or `ru`.", default=None)
    time_zone: str | None = about("Such as `Europe/Berlin`.", default=None)
    reads_aloud: bool | None = about("Whether every reply is spoken.", default=None)
    avatar: AvatarKind | None = about("UPLOADED needs `setAvatar` first.", default=None)


@strawberry.input(description="A character of one's own.")
class SetAvatarInput:
    file_id: strawberry.ID | None = about(f"A VRM of up to {avatars.MOST_MEGABYTES} MB. Null deletes the present one.")


@strawberry.type
class Query:
    @strawberry.field(description="The caller's own.")
    async def profile(self, info: Info) -> Profile:
        async with info.context.work() as work:
            return await Profile.of(info, work, await own.get(work))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Change the caller's profile.")
    async def update_profile(self, info: Info, input: UpdateProfileInput) -> Profile:
        async with info.context.work() as work:
            return await Profile.of(info, work, await own.update(work, own.Changes(**vars(input))))

    @strawberry.mutation(description="Upload a VRM character, and use it.")
    async def set_avatar(self, info: Info, input: SetAvatarInput) -> Profile:
        async with info.context.work() as work:
            return await Profile.of(info, work, await avatars.replace(work, parse_optional_id(input.file_id)))
