"""Commands in the tutor's chat, such as "/cards 10", that make something to study with."""

import re
from typing import NamedTuple
from uuid import UUID

from domain.conversations.entities import Attached
from domain.conversations.replying import Reply, Responder
from domain.core.errors import Conflict, Invalid
from domain.core.i18n import translate
from domain.core.work import UnitOfWork
from domain.generation import sections
from domain.generation.questions import grammar
from domain.materials import access
from domain.study import aids, topics
from domain.study.cards import writing
from domain.study.entities import Deck, Note, NoteKind, Round
from domain.study.notes import keeping
from domain.study.rounds import preparing
from domain.study.topics import Topic

_NAMES = {
    "cards": "cards|flashcards|карточки",
    "quiz": "quiz|test|опрос",
    "summary": "summary|summari[sz]e|конспект",
    "outline": "outline|план",
    "explanation": "explain|объясни(?:те)?",
}
_ASKING = re.compile(
    r"(?:please |пожалуйста,? )?(?:make|create|generate|write|сдела\w+|созда\w+|состав\w+)(?: me| мне)?(?: an?| some)?"
    r"(?: (?P<count>\d{1,4}))? (?P<name>(?:flash ?)?cards|summary|outline|карточ\w+|конспект)"
    r"(?: (?:from|of|for|on|по|из|(?:(?<=cards )|(?<=карточки )|(?<=карточек ))(?:about|про|об?)) (?P<rest>.+?))?[.!]?",
    re.I,
)
_WANTS_QUESTIONS = re.compile(
    r"(?:please |(?:can|could) you |пожалуйста,? )?(?:(?:quiz|test) me|(?:проверь|погоняй|опроси)(?:те)? меня)"
    r"(?: (?:on|about|по) (?P<rest>.+?))?(?:,? please)?[.!?]?",
    re.I,
)
_THE_WHOLE = "this these all my everything course notebook library materials всему курсу"


class Command(NamedTuple):
    name: str  # a key of _NAMES, or "help"
    how_many: int | None = None
    rest: str = ""


def command_in(message: str) -> Command | None:
    text = " ".join(message.split())
    if found := _ASKING.fullmatch(text):
        word = re.sub(r"^карточ\w+", "карточки", found["name"].lower().replace(" ", ""))
        count, rest = found["count"], found["rest"]
    elif found := _WANTS_QUESTIONS.fullmatch(text):
        word, count, rest = "quiz", None, found["rest"]
    elif found := re.fullmatch(r"/([^\W\d_]+)(?: (\d{1,4})\b)? ?((?<= ).*)?", text):
        word, count, rest = found[1].lower(), found[2], found[3]
    else:
        return None
    name = next((name for name, words in _NAMES.items() if re.fullmatch(words, word)), "help")
    if name not in ("cards", "quiz") and count:
        count, rest = None, f"{count} {rest or ''}".strip()
    return Command(name, int(count) if count else None, rest or "")


def or_else(otherwise: Responder) -> Responder:
    async def respond(reply: Reply) -> None:
        if (command := command_in(reply.question)) is None:
            return await otherwise(reply)
        language = reply.lease.run.arguments["language"]
        try:
            async with reply.lease.work() as work:
                text, attached = await _obey(work, reply, command, language)
        except (Invalid, Conflict) as refusal:
            text, attached = refusal.sentence(language), None
        return await reply.set(text=text, attached=attached)

    return respond


async def _obey(work: UnitOfWork, reply: Reply, command: Command, language: str) -> tuple[str, Attached | None]:
    """What it makes has the reply's id, so that writing the reply again makes no twin."""
    corpus_id, made_id = reply.conversation.corpus_id, reply.message_id
    if command.name == "help" or (command.name == "explanation" and not command.rest):
        return translate(
            "Type /summary, /outline, /cards 10 or /quiz, and a material's name if you like. "
            "Or /explain and a concept.",
            language,
        ), None
    material_id, topic = await _part_meant(work, corpus_id, command)
    if command.name == "quiz":
        if not await work.first(aids.visible(Round, work.principal).filter_by(id=made_id)):
            key = topic.key if topic else None
            await preparing.request(work, corpus_id, material_id, key, command.how_many, round_id=made_id)
        return translate("I'm writing some questions.", language), Attached(kind="ROUND", id=str(made_id))
    if command.name == "cards":
        if not await work.first(aids.visible(Deck, work.principal).filter_by(id=made_id)):
            await writing.request(work, corpus_id, material_id, command.how_many, deck_id=made_id, topic=topic)
        return translate("I'm making your flashcards.", language), Attached(kind="DECK", id=str(made_id))
    if not await work.first(aids.visible(Note, work.principal).filter_by(id=made_id)):
        kind = NoteKind(command.name.upper())
        await keeping.request(
            work, corpus_id, material_id, kind, language=language, concept=command.rest, note_id=made_id
        )
    return translate("I'm writing it into your notes.", language), Attached(kind="NOTE", id=str(made_id))


async def _part_meant(work: UnitOfWork, corpus_id: UUID, command: Command) -> tuple[UUID | None, Topic | None]:
    """A material by its name, or for cards and questions, a topic. Neither, if it is the whole."""
    wanted = grammar.roots(command.rest) - grammar.roots(_THE_WHOLE)
    if not wanted or command.name == "explanation":
        return None, None
    editions = await work.all(sections.teachable(work, corpus_id))
    known = (await access.by_edition(work, [each.id for each in editions])).values()
    if fitting := [each for each in known if wanted <= grammar.roots(re.sub(r"[_.-]", " ", each.title))]:
        return min(fitting, key=lambda each: len(each.title)).id, None
    if command.name in ("cards", "quiz") and (topic := await topics.about(work, corpus_id, command.rest[:200], wanted)):
        return UUID(topic.material_id), topic
    raise Invalid("No material here is called “{name}”. Leave the name out to use them all.", name=command.rest[:100])
