from collections.abc import AsyncGenerator, Sequence
from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry
from strawberry.scalars import JSON

from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.core.watching import watch
from api.scene_coaching import SceneDebrief
from api.users import User
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.core.work import UnitOfWork
from domain.identity import accounts
from domain.practicals import access, coaching, playing, replaying, starting
from domain.practicals.access import Sight
from domain.practicals.entities import Mode, Play
from scene_dsl import staging, viewing

strawberry.enum(
    Mode,
    name="SceneMode",
    description="PRACTICE has hints, ASSESSED goes to the gradebook, and PREVIEW is an author's.",
)

SHOWN_PLAYS = 30


@strawberry.type(description="One play of a scene. It is for its player and the course's authors.")
class SceneAttempt:
    id: strawberry.ID = about("An assessed one shares it with its `Attempt`.")
    scene_id: strawberry.ID = about("The scene.")
    lesson_id: strawberry.ID = about("The lesson.")
    title: str = about("The scene's.")
    mode: Mode = about("How it is played.")
    is_mine: bool = about("Whether the caller is its player.")
    started_at: datetime = about("When it began.")
    finished_at: datetime | None = about("Null while it is under way.")
    score: float | None = about("From 0 to 1, so far. Null for a student who is being assessed.")
    passed: bool = about("Whether it was completed, with the pass mark and no critical mistake.")
    sequence: int = about("How many actions it has taken.")
    slowness: float = about("Real seconds in one of the scene's: more than 1 with extra time.")
    sight: strawberry.Private[Sight]

    @classmethod
    def of(cls, sight: Sight) -> Self:
        play = sight.play
        return cls(
            id=as_id(play.id),
            scene_id=as_id(play.block_id),
            lesson_id=as_id(play.lesson_id),
            title=sight.world.document["title"],
            is_mine=sight.is_own,
            started_at=play.created_at,
            score=play.score if sight.is_coached or play.finished_at else None,
            sequence=play.move_count,
            sight=sight,
            **{name: getattr(play, name) for name in ("mode", "finished_at", "passed", "slowness")},
        )

    @strawberry.field(description="The rooms and things to draw. It never changes, and holds no answer.")
    def stage(self) -> JSON:
        return JSON(staging.stage(self.sight.world))

    @strawberry.field(description="The player's place, what they hold, how things look, timers and steps.")
    def view(self) -> JSON:
        play, world, state = self.sight.play, self.sight.world, self.sight.state
        now = state._replace(clock=playing.clock_of(play, world, state))
        return JSON(viewing.view(world, now, shows_steps=self.sight.is_coached))

    @strawberry.field(
        description="What can be tried now: each has a `thingId`, `label` and `action`, and an `approach` to do first."
    )
    def offers(self, info: Info) -> JSON:
        is_open = self.is_mine and not self.finished_at
        return JSON(viewing.offers(self.sight.world, self.sight.state, info.context.caller.language) if is_open else [])

    @strawberry.field(description="What came of the action or start that returned this. Otherwise empty.")
    def news(self) -> JSON:
        return JSON(viewing.news(self.sight.world, self.sight.effects, is_coached=self.sight.is_coached))

    @strawberry.field(description="Seconds until a timer runs out. Send a `wait` action then, to see what it does.")
    def wakes_in(self) -> float | None:
        return coaching.wakes_in(self.sight)

    @strawberry.field(description="Once it is over. Null during the caller's graded attempt at the same scene.")
    async def debrief(self, info: Info) -> SceneDebrief | None:
        if not self.finished_at:
            return None
        async with info.context.work() as work:
            found = await coaching.debrief(work, self.sight)
        return SceneDebrief.of(found) if found else None

    @strawberry.field(description="Whose it is.")
    async def student(self, info: Info) -> User:
        return User.of(await info.context.load_required(accounts.users_by_id, self.sight.play.user_id))


@strawberry.type(description="A scene as it stands for the caller, with any extra attempts that they have.")
class SceneSitting:
    cover: JSON = about("Its title, briefing and terms.")
    lesson_id: strawberry.ID = about("The lesson that it is in.")
    attempts_left: int | None = about("Assessed ones. Null for no limit.")
    practice_obstacle: str | None = about("Why it can't be practised now.")
    assessment_obstacle: str | None = about("Why no assessed attempt can start.")
    attempts: list[SceneAttempt] = about(f"The caller's last {SHOWN_PLAYS}, newest first.")


@strawberry.input(description="A scene to play.")
class StartSceneAttemptInput:
    scene_id: strawberry.ID = about("A scene in the caller's version of a course.")
    preview: bool = about("For an author: play the draft, ungraded.", default=False)
    mode: Mode = about("A student's choice.", default=Mode.PRACTICE)


@strawberry.input(description="One thing to do.")
class ActInput:
    attempt_id: strawberry.ID = about("The caller's attempt.")
    action: JSON = about('Such as `{"type": "press", "target": "alarm"}`. docs/scene-format.md lists them.')
    sequence: int | None = about("The attempt's `sequence` plus 1. With it, sending again is harmless.", default=None)


async def _all_of(work: UnitOfWork, plays: Sequence[Play]) -> dict[UUID, SceneAttempt]:
    return {each.id: SceneAttempt.of(await access.sight_of(work, each)) for each in plays}


@strawberry.type
class Query:
    @strawberry.field(description="A scene in the caller's version of a course. For its students.")
    async def scene_sitting(self, info: Info, scene_id: strawberry.ID) -> SceneSitting:
        async with info.context.work() as work:
            own = await starting.sitting_of(work, parse_id(scene_id))
            attempts = await _all_of(work, own.plays[:SHOWN_PLAYS])
        practice, assessment = (own.obstacle(each) for each in (Mode.PRACTICE, Mode.ASSESSED))
        return SceneSitting(
            cover=JSON(own.cover),
            lesson_id=as_id(own.block.lesson_id),
            attempts_left=own.max_attempts and max(own.max_attempts - own.attempts_used, 0),
            practice_obstacle=info.context.sentence(practice.stored()) if practice else None,
            assessment_obstacle=info.context.sentence(assessment.stored()) if assessment else None,
            attempts=list(attempts.values()),
        )

    @strawberry.field(description="A play. For its player and the course's authors.")
    async def scene_attempt(self, info: Info, id: strawberry.ID) -> SceneAttempt:
        async with info.context.work() as work:
            return SceneAttempt.of(await access.sight_of(work, await access.get(work, parse_id(id))))

    @strawberry.field(description="Students' plays of a scene, newest first. For the course's authors.")
    async def scene_attempts(
        self, info: Info, scene_id: strawberry.ID, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[SceneAttempt]:
        async with info.context.work() as work:
            page = await access.at_scene(work, parse_id(scene_id), Slice(first, after))
            shown = await _all_of(work, page.rows)
        return connection(page, lambda play: shown[play.id])

    @strawberry.field(
        description="Frames of `words`, `news` and changes to `view`. A player gets them with the debrief."
    )
    async def scene_replay(self, info: Info, attempt_id: strawberry.ID) -> JSON | None:
        async with info.context.work() as work:
            sight = await access.sight_of(work, await access.get(work, parse_id(attempt_id)))
            frames = await replaying.frames(work, sight, info.context.caller.language)
        return JSON(frames) if frames else None


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Begin a play. A student gets the one of that mode that is under way, if any.")
    async def start_scene_attempt(self, info: Info, input: StartSceneAttemptInput) -> SceneAttempt:
        async with info.context.work() as work:
            mode = Mode.PREVIEW if input.preview else input.mode
            return SceneAttempt.of(await starting.start(work, parse_id(input.scene_id), mode))

    @strawberry.mutation(description="Do one thing. What is impossible is INVALID, and a mistake is recorded.")
    async def act(self, info: Info, input: ActInput) -> SceneAttempt:
        async with info.context.work() as work:
            return SceneAttempt.of(await playing.act(work, parse_id(input.attempt_id), input.action, input.sequence))

    @strawberry.mutation(description="End a play where it stands. One that is over is returned unchanged.")
    async def finish_scene_attempt(self, info: Info, id: strawberry.ID) -> SceneAttempt:
        async with info.context.work() as work:
            return SceneAttempt.of(await playing.finish(work, parse_id(id)))


@strawberry.type
class Subscription:
    @strawberry.subscription(description="A play now, and after each action, until it is over.")
    async def scene_attempt_updated(self, info: Info, id: strawberry.ID) -> AsyncGenerator[SceneAttempt, None]:
        key = parse_id(id)

        async def read(work: UnitOfWork) -> SceneAttempt:
            return SceneAttempt.of(await access.sight_of(work, await access.get(work, key)))

        async for attempt in watch(
            info.context,
            key,
            read,
            state=lambda each: (each.sequence, each.finished_at),
            until=lambda each: bool(each.finished_at),
        ):
            yield attempt

    @strawberry.subscription(
        description=f"A scene's newest {SHOWN_PLAYS} plays, whenever one starts, does a step or ends."
    )
    async def scene_played(self, info: Info, id: strawberry.ID) -> AsyncGenerator[list[SceneAttempt], None]:
        key = parse_id(id)

        async def read(work: UnitOfWork) -> list[SceneAttempt]:
            return list(
                (await _all_of(work, (await access.at_scene(work, key, Slice(SHOWN_PLAYS, None))).rows)).values()
            )

        async for attempts in watch(
            info.context, key, read, state=lambda found: [(e.id, e.sight.state.done, e.finished_at) for e in found]
        ):
            yield attempts
