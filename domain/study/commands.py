"""Commands in the tutor's chat, such as "/cards 10", that make something to study with."""

import re
from typing import NamedTuple

from domain.conversations.entities import Attached
from domain.conversations.replying import Reply, Responder
from domain.core.errors import Conflict, Invalid
from domain.core.i18n import translate
from domain.core.work import UnitOfWork
from domain.generation import sections
from domain.generation.questions import grammar
from domain.materials import access
from domain.materials.entities import Material
from domain.study import aids
from domain.study.cards import writing
from domain.study.entities import Deck, Note, NoteKind
from domain.study.notes import keeping

_NAMES = {
    "cards": "cards|flashcards|карточки",
    "summary": "summary|summari[sz]e|конспект",
    "outline": "outline|план",
    "explanation": "explain|объясни(?:те)?",
}
_ASKING = re.compile(
    r"(?:please |пожалуйста,? )?(?:make|create|generate|write|сдела\w+|созда\w+|состав\w+)(?: me| мне)?(?: an?| some)?"
    r"(?: (?P<count>\d{1,4}))? (?P<name>(?:flash ?)?cards|summary|outline|карточ\w+|конспект)"
    r"(?: (?:from|of|for|on|по|из) (?P<rest>.+?))?[.!]?",
    re.I,
)


class Command(NamedTuple):
    name: str  # a key of _NAMES, or "help"
    how_many: int | None = None
    rest: str = ""


def command_in(message: str) -> Command | None:
    text = " ".join(message.split())
    if found := _ASKING.fullmatch(text):
        word = re.sub(r"^карточ\w+", "карточки", found["name"].lower().replace(" ", ""))
        count, rest = found["count"], found["rest"]
    elif found := re.fullmatch(r"/([^\W\d_]+)(?: (\d{1,4})\b)? ?((?<= ).*)?", text):
        word, count, rest = found[1].lower(), found[2], found[3]
    else:
        return None
    name = next((name for name, words in _NAMES.items() if re.fullmatch(words, word)), "help")
    if name != "cards" and count:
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
            "Type /summary, /outline or /cards 10, and a material's name if you like. Or /explain and a concept.",
            language,
        ), None
    material = None if command.name == "explanation" else await _material_called(work, reply, command.rest)
    material_id = material.id if material else None
    if command.name == "cards":
        if not await work.first(aids.visible(Deck, work.principal).filter_by(id=made_id)):
            await writing.request(work, corpus_id, material_id, command.how_many, deck_id=made_id)
        return translate("I'm making your flashcards.", language), Attached(kind="DECK", id=str(made_id))
    if not await work.first(aids.visible(Note, work.principal).filter_by(id=made_id)):
        kind = NoteKind(command.name.upper())
        await keeping.request(
            work, corpus_id, material_id, kind, language=language, concept=command.rest, note_id=made_id
        )
    return translate("I'm writing it into your notes.", language), Attached(kind="NOTE", id=str(made_id))


async def _material_called(work: UnitOfWork, reply: Reply, words: str) -> Material | None:
    wanted = grammar.roots(words) - grammar.roots("this these all my everything course notebook materials всему курсу")
    if not wanted:
        return None
    editions = await work.all(sections.teachable(work, reply.conversation.corpus_id))
    known = (await access.by_edition(work, [each.id for each in editions])).values()
    fitting = [each for each in known if wanted <= grammar.roots(re.sub(r"[_.-]", " ", each.title))]
    if not fitting:
        raise Invalid("No material here is called “{name}”. Leave the name out to use them all.", name=words[:100])
    return min(fitting, key=lambda each: len(each.title))
