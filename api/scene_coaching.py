from typing import Self

import strawberry
from strawberry.scalars import JSON

from api.citations import Citation
from api.core.context import Info, parse_id
from api.core.fields import about
from domain.practicals import coaching


@strawberry.type(description="A step or a mistake, with its sources.")
class SceneRemark:
    title: str = about("What it is.")
    text: str | None = about("A step's hint, or a mistake's explanation.")
    citations: list[Citation] = about("The passages that it rests on.")
    is_done: bool = about("Of a step.")
    is_optional: bool = about("Of a step that a play can end without.")
    is_critical: bool = about("Of a mistake that ended the attempt.")
    penalty: float = about("What it took off the score. A step has one if it was tried too early.")

    @classmethod
    def of(cls, remark: coaching.Remark) -> Self:
        fields = vars(remark).copy()
        fields["citations"] = list(map(Citation.of, remark.citations))
        return cls(**fields)


@strawberry.type(description="Something that a scene is scored by.")
class SceneCriterion:
    title: str = about("What it asks.")
    weight: float = about("Against the others.")
    is_required: bool = about("Whether a pass needs it.")
    is_met: bool = about("At the end.")


@strawberry.type(description="How a play went.")
class SceneDebrief:
    steps: list[SceneRemark] = about("All of them, done or not.")
    mistakes: list[SceneRemark] = about("Those that were made.")
    criteria: list[SceneCriterion] = about("Empty if each step counts alike.")

    @classmethod
    def of(cls, found: coaching.Debrief) -> Self:
        criteria = [
            SceneCriterion(
                title=c["title"], weight=c.get("weight", 1), is_required=c.get("isRequired", False), is_met=is_met
            )
            for c, is_met in found.criteria
        ]
        return cls(
            steps=[*map(SceneRemark.of, found.steps)],
            mistakes=[*map(SceneRemark.of, found.mistakes)],
            criteria=criteria,
        )


@strawberry.type(description="What to do next.")
class SceneHint:
    step: SceneRemark | None = about("Null if none is left.")
    actions: JSON = about("The solver's way to that step from here. Empty if it found none.")


@strawberry.type
class Query:
    @strawberry.field(description="Help in a practice or a preview.")
    async def scene_hint(self, info: Info, attempt_id: strawberry.ID) -> SceneHint:
        async with info.context.work() as work:
            step, actions = await coaching.hint(work, parse_id(attempt_id))
        return SceneHint(step=SceneRemark.of(step) if step else None, actions=JSON(actions))
