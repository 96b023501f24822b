"""One question of an attempt. Whatever tells right from wrong is under its `solution`."""

from typing import Self

import strawberry
from strawberry.scalars import JSON

from api.citations import Citation
from api.core.context import Info
from api.core.fields import about, as_id
from domain.attempts import showing
from domain.attempts.entities import Event
from domain.grading import verdicts
from domain.items.kinds import Rubric

strawberry.enum(verdicts.Flag, name="GradingFlag", description="Something in an answer that earns nothing.")


@strawberry.type(description="One point of a rubric, and how an answer did on it.")
class CriterionResult:
    text: str = about("What a good answer says or does.")
    weight: float = about("Its weight among the rubric's criteria.")
    share: float | None = about("How far the answer meets it, from 0 to 1. Null if that wasn't judged.")
    evidence: str = about("The answer's own words that meet it. May be empty.")

    @classmethod
    def all_of(cls, rubric: Rubric | None, verdict: verdicts.Verdict | None) -> list[Self]:
        found = {each.criterion_id: each for each in (verdict.findings if verdict else ())}
        judged = ((each, found.get(each.id)) for each in (rubric.criteria if rubric else ()))
        return [
            cls(text=c.text, weight=c.weight, share=f.share if f else None, evidence=f.evidence if f else "")
            for c, f in judged
        ]


@strawberry.type(description="What the grader made of an open answer.")
class Grading:
    points: float = about("The suggested points.")
    confidence: float = about("From 0 to 1: the chance that a person's grade is within a fifth of the points of it.")
    feedback: str = about("For the student, in the caller's language.")
    criteria: list[CriterionResult] = about("The rubric, point by point.")
    flags: list[verdicts.Flag] = about("What was set aside.")
    model: str = about("The language model that judged it, or `encoders`.")

    @classmethod
    def of(cls, verdict: verdicts.Verdict, rubric: Rubric, max_points: float, language: str) -> Self:
        return cls(
            points=round(verdict.share * max_points, 2),
            confidence=verdict.confidence,
            feedback=verdicts.feedback(verdict, rubric, language),
            criteria=CriterionResult.all_of(rubric, verdict),
            flags=verdict.flags,
            model=verdict.model,
        )


@strawberry.type(description="How a question was marked, and what was right.")
class Solution:
    points: float | None = about("What the answer earned. Null while it waits for a grade.")
    key: JSON = about("A response that earns full marks. For an open question, the model answer.")
    parts: JSON = about("The share that each slot, blank or step earned, by its id.")
    spots: JSON = about("For HOTSPOT, the right areas.")
    feedback: list[str] = about("On the options that were chosen.")
    explanation: str = about("Why the key is right.")
    citations: list[Citation] = about("The passages that the question rests on.")
    criteria: list[CriterionResult] = about("The rubric of an open question.")
    suggestion: Grading | None = about("The grader's. A student gets it only if it is the grade that stands.")

    @classmethod
    def of(cls, item: showing.Item, solution: showing.Solution, language: str) -> Self:
        trail, rubric, verdict = item.trail, solution.rubric, None
        if trail.suggestion and (item.is_for_author or (trail.suggestion["stands"] and trail.override is None)):
            verdict = verdicts.Verdict.model_validate(trail.words[Event.SUGGESTED]["verdict"])
        outline = {"x", "y", "width", "height", "is_round"}
        return cls(
            points=None if trail.share is None else round(trail.share * item.points, 4),
            key=JSON(solution.key.as_json()),
            parts=JSON(solution.parts),
            spots=JSON([each.model_dump(by_alias=True, include=outline) for each in solution.spots]),
            feedback=list(solution.feedback),
            explanation=solution.explanation,
            citations=list(map(Citation.of, solution.citations)),
            criteria=CriterionResult.all_of(rubric, verdict),
            suggestion=Grading.of(verdict, rubric, item.points, language) if verdict and rubric else None,
        )


@strawberry.type(name="AttemptItem", description="A question as one student meets it.")
class Item:
    question_id: strawberry.ID = about("The question.")
    view: JSON = about("Its kind, prompt and options. Their ids and order are this attempt's own.")
    max_points: float = about("What it is worth.")
    response: JSON = about("The latest saved answer.")
    answer_number: int = about("That answer's number, to pass as `replaces`. 0 if there is none.")
    file_name: str | None = about("Of a handed-in file, which is at `/attempts/ID/files/FILE_ID` like the pictures.")
    dispute: str | None = about("Why the student asked for another look, until an author has answered.")
    comment: str | None = about("What an author wrote with their grade.")
    is_overridden: bool = about("Whether an author has set its grade.")
    shown: strawberry.Private[showing.Item]

    @classmethod
    def of(cls, item: showing.Item) -> Self:
        trail, answered = item.trail, item.trail.entries.get(Event.ANSWERED)
        return cls(
            question_id=as_id(item.question_id),
            view=JSON(item.view),
            max_points=item.points,
            response=JSON(item.response.as_json()),
            answer_number=answered.number if answered else 0,
            file_name=(trail.words.get(Event.ANSWERED, {}).get("file") or {}).get("name"),
            dispute=trail.words[Event.DISPUTED].get("comment", "") if trail.is_disputed else None,
            comment=trail.words.get(Event.OVERRIDDEN, {}).get("comment"),
            is_overridden=trail.override is not None,
            shown=item,
        )

    @strawberry.field(description="Null until the quiz's rules let the caller see the answers.")
    def solution(self, info: Info) -> Solution | None:
        solution = self.shown.solution
        return Solution.of(self.shown, solution, info.context.caller.language) if solution else None

    @strawberry.field(description="The text that was read from a handed-in file. For authors.")
    def file_text(self) -> str | None:
        return self.shown.trail.words.get(Event.SUGGESTED, {}).get("fileText") if self.shown.is_for_author else None
