"""A course as one JSON document: `course.json` in an archive. Its files are named by their paths there."""

from datetime import date, time
from typing import Annotated, Any, Literal
from uuid import UUID, uuid4

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from domain.attempts.entities import Counting
from domain.blocks.kinds import BlockKind
from domain.core.errors import DomainError
from domain.core.text import storable
from domain.courses.entities import Moderation, Navigation, TutorMode
from domain.curriculum import draft
from domain.curriculum.questions import MAX_BANK
from domain.gradebook.adjusting import MAX_WEIGHT

FILE_NAME = "course.json"
FORMAT = 1

Text = Annotated[str, AfterValidator(storable)]
Title = Annotated[str, AfterValidator(lambda title: " ".join(storable(title).split())[:200] or "—")]


class Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    id: UUID = Field(default_factory=uuid4)


class MaterialPart(Part):
    title: Title
    name: Title
    path: Text
    captions_path: Text | None = None
    is_authors_only: bool = False


class AttachmentPart(Part):
    """Either a file of its own, or a material's recording or one of its slides."""

    name: Title
    path: Text | None = None
    material_id: UUID | None = None
    picture: int | None = Field(default=None, ge=0, lt=2**31)


class CitationPart(Part):
    material_id: UUID
    start: int
    quote: Text


class BlockPart(Part):
    kind: BlockKind
    document: dict[str, Any]
    is_unverified: bool = False


class QuestionPart(Part):
    content: dict[str, Any]
    lesson_id: UUID | None = None
    is_edited: bool = True


class WeightingPart(Part):
    """Its id is its block's."""

    weight: float = Field(ge=0, le=MAX_WEIGHT)
    counting: Counting


class LessonPart(Part):
    title: Title
    objectives: list[Text] = []
    blocks: list[BlockPart] = Field(default=[], max_length=draft.MAX_BLOCKS)
    is_edited: bool = True
    section_keys: list[Text] = []


class ModulePart(Part):
    title: Title
    lessons: list[LessonPart] = Field(default=[], max_length=draft.MAX_LESSONS)
    is_edited: bool = True


class PlannedLessonPart(Part):
    title: Title
    objectives: list[Text] = []
    sections: list[Text] = []


class PlannedModulePart(Part):
    title: Title
    lessons: list[PlannedLessonPart] = Field(default=[], max_length=draft.MAX_LESSONS)


class GroupPart(Part):
    name: Title
    is_pilot: bool = False


class AssignmentPart(Part):
    title: Title
    due_date: date
    due_time: time
    part_id: UUID | None = None
    group_id: UUID | None = None


class AnswerPart(Part):
    question: Text
    answer: Text


class Settings(BaseModel):
    title: Title
    tutor_mode: TutorMode | None = None
    allows_general_knowledge: bool | None = None
    navigation: Navigation | None = None
    moderation: Moderation | None = None
    time_zone: str | None = None
    awards_certificate: bool | None = None
    certificate_months: int | None = None


class CourseDocument(BaseModel):
    format: Literal[1] = 1
    settings: Settings
    modules: list[ModulePart] = Field(default=[], max_length=draft.MAX_MODULES)
    is_rearranged: bool = True
    outline: list[PlannedModulePart] = Field(default=[], max_length=draft.MAX_MODULES)
    is_outline_edited: bool = False
    materials: list[MaterialPart] = Field(default=[], max_length=2000)
    attachments: list[AttachmentPart] = Field(default=[], max_length=20_000)
    citations: list[CitationPart] = []
    questions: list[QuestionPart] = Field(default=[], max_length=MAX_BANK)
    weightings: list[WeightingPart] = []
    groups: list[GroupPart] = []
    assignments: list[AssignmentPart] = []
    faq: list[AnswerPart] = Field(default=[], max_length=2000)


def omission(name: str, reason: DomainError) -> dict[str, Any]:
    """An entry in the list of what was left out."""
    return {"name": " ".join(storable(name).split())[:300], "reason": reason.stored()}
