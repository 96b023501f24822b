"""A cartridge's quizzes and question banks."""

from typing import TYPE_CHECKING

from domain.blocks import references
from domain.blocks.kinds import BlockKind
from domain.core.errors import Invalid
from domain.exchange import reading
from domain.exchange.bundle import Batch
from domain.files.limits import suffix_of
from domain.items.quiz import MAX_QUESTIONS, Entry, Quiz
from domain.transfer.bundles import Bundle
from domain.transfer.document import BlockPart, QuestionPart

if TYPE_CHECKING:
    from domain.transfer.cartridges import Cartridge


def read(cartridge: "Cartridge", bundle: Bundle, identifier: str, path: str, name: str) -> tuple[str, list[BlockPart]]:
    """Puts the questions into the course's bank. Returns a title, and the quiz that asks them."""
    batch = _batch(cartridge, bundle, identifier, path)
    for problem in batch.problems:
        cartridge.leave_out(f"{name}: {problem.where}", problem.reason)
    if not batch.questions:
        raise Invalid("It has no question that could be imported.")
    moves = {
        str(key): str(cartridge.attach(bundle.embed(picture.content, suffix_of(picture.name)[:6])).id)
        for key, picture in batch.pictures.items()
    }
    parts = [QuestionPart(content=references.repointed(each.as_json(), moves)) for each in batch.questions]
    cartridge.document.questions += parts
    outline = batch.quizzes[0] if batch.quizzes else None
    title = (outline and outline.title) or name
    if len(parts) > MAX_QUESTIONS:
        raise Invalid("It has too many questions for one quiz. They are in the question bank.")
    quiz = Quiz(title=title[:300], entries=[Entry(question_id=each.id) for each in parts], is_graded=True).as_json()
    if outline:
        quiz |= {"maxAttempts": outline.max_attempts, "timeLimitMinutes": outline.time_limit_minutes}
    return title, [BlockPart(kind=BlockKind.QUIZ, document=quiz)]


def _batch(cartridge: "Cartridge", bundle: Bundle, identifier: str, path: str) -> Batch:
    def find(address: str) -> bytes | None:
        member = cartridge.find(address, path) or cartridge.find(address, "")
        return bundle.read(member, reading.MAX_MEGABYTES) if member else None

    # Canvas adds a copy with the kinds of question that the standard's own profile lacks.
    fuller = f"non_cc_assessments/{identifier}.xml.qti"
    if bundle.has(fuller) and (batch := reading.read_qti(bundle.read(fuller, reading.MAX_MEGABYTES), find)).questions:
        return batch
    return reading.read_qti(bundle.read(path, reading.MAX_MEGABYTES), find)
