"""Which quiz a student's question belongs to, so that Socratic mode never gives an assessment's answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.bank import revisions
from domain.blocks.kinds import BlockKind
from domain.citations import succession
from domain.citations.citing import Quote
from domain.core.i18n import translate
from domain.courses.entities import TutorMode
from domain.curriculum import contents, publishing, quizzes
from domain.curriculum.entities import Block
from domain.items import kinds, scoring
from domain.items.quiz import Quiz
from domain.learning import enrolments
from domain.tutor import general, wording
from domain.tutor.gathering import Findings
from domain.tutor.inquiry import Inquiry
from domain.verifying import details

REPEATED = 0.8  # of a prompt's words
RELATED = 0.5


@dataclass(frozen=True)
class Assessed:
    """The questions that the student's version of the course can ask."""

    inquiry: Inquiry
    asked: Sequence[tuple[Quiz, kinds.Question]] = ()

    @property
    def has_exam(self) -> bool:
        return any(quiz.is_exam for quiz, _ in self.asked)

    def quiz_asking(self, message: str) -> Quiz | None:
        """No quote bounds an answer from general knowledge, so there it is enough to be on an exam's topic."""
        said, exam_needs = _topic(message), RELATED if self.inquiry.wishes(general.WISH) else REPEATED
        shares = ((quiz, _share(_topic(each.prompt), said)) for quiz, each in self.asked)
        return next((quiz for quiz, share in shares if share >= (exam_needs if quiz.is_exam else REPEATED)), None)

    async def leave_out_answers(self, findings: Findings) -> Quiz | None:
        """From a summary. Returns the exam, if nothing else is left to say."""
        if not self.has_exam:
            return None
        quotes = {each.quote for each in (*findings.evidence, *findings.quoted)}
        exams = {each: await self.exam_answered_by("", [each]) for each in quotes}
        findings.evidence = [each for each in findings.evidence if not exams[each.quote]]
        findings.quoted = [each for each in findings.quoted if not exams[each.quote]]
        return None if findings.quoted else next(filter(None, exams.values()), None)

    async def exam_answered_by(self, question: str, quotes: Sequence[Quote]) -> Quiz | None:
        """Practice quizzes cite much of a course, so only an exam closes a passage, however it is asked about."""
        exams = [(quiz, each) for quiz, each in self.asked if quiz.is_exam]
        cited = {c.citation_id for _, each in exams for c in each.citations}
        work, course_id = self.inquiry.meter.work, self.inquiry.reply.conversation.corpus_id
        sources = await succession.sources(work, course_id, cited) if cited else {}
        quoted = _topic(" ".join(each.text for each in quotes))
        for quiz, each in exams:
            places = [sources[c.citation_id].latest for c in each.citations if c.citation_id in sources]
            is_its_source = any(
                p.edition_id == q.edition_id and p.start_offset < q.end and q.start < p.end_offset
                for p in places
                for q in quotes
            )
            is_on_topic = _share(_topic(each.prompt), quoted | _topic(question)) >= RELATED
            if is_its_source or (is_on_topic and _topic(scoring.answer_words(each)) & quoted):
                return quiz
        return None

    async def hold_back(self, quiz: Quiz) -> None:
        text = translate(
            "“{title}” asks about this, so I won't give or confirm the answer. Reread the lesson and try it yourself.",
            self.inquiry.spoken,
            title=quiz.title,
        )
        await self.inquiry.reply.set(text=text)


async def of(inquiry: Inquiry) -> Assessed:
    work, course_id = inquiry.meter.work, inquiry.reply.conversation.corpus_id
    own = (await enrolments.mine(work, [course_id])).get(course_id) if inquiry.mode is TutorMode.SOCRATIC else None
    if own is None or own.version is None:
        return Assessed(inquiry)
    version = contents.Version(course_id, own.version)
    found = quizzes.quizzes_among(await work.all(contents.parts(Block, version).filter_by(kind=BlockKind.QUIZ)))
    if not found:
        return Assessed(inquiry)
    labels = await revisions.labels_at(
        work, course_id, (await publishing.numbered(work, version)).draft_revision, found
    )
    pairs = [(quiz, each.revision_id) for quiz in found for each in revisions.askable(quiz, labels)]
    questions = await revisions.in_force(work, {key for _, key in pairs})
    return Assessed(inquiry, [(quiz, questions[key].question) for quiz, key in pairs])


def _topic(text: str) -> set[str]:
    return {details.stem(word) for word in wording.topic_words(kinds.BLANK.sub(" ", text))}


def _share(words: set[str], among: set[str]) -> float:
    return len(words & among) / len(words) if words else 0
