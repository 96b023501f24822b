import asyncio
from uuid import UUID

import pytest

from bench.client import citations
from domain.citations.citing import Quote, cite
from domain.core.errors import Invalid
from domain.core.principal import GUEST
from domain.identity.sign_ins import principal_of
from tests.support.documents import (
    FEE,
    FEE_QUOTE,
    FUEL,
    FUEL_FIRM,
    FUEL_HOURS,
    HEIGHT,
    LEADING,
    NOTES,
    RIGHT_COLUMN,
    WIDTH,
    handbook,
)
from tests.support.product import nodes, refusal


async def test_an_answer_quotes_one_sentence_and_boxes_its_words_on_the_right_page(author, student):
    await author.ingest("handbook.pdf", handbook())
    reply = await student.ask("How often does the lighthouse lamp flash?")
    cited = citations(reply)[0]
    assert (reply["status"], reply["grounding"], reply["model"]) == ("COMPLETE", "GROUNDED", "none")
    assert cited["quote"] == "Its lamp flashes three times every twelve seconds and is visible for nine nautical miles."
    assert cited["page"] == 2
    # The sentence starts in the middle of its paragraph's second line.
    for box, line in zip(cited["boxes"], (1, 2, 3), strict=True):
        assert box["page"] == 2
        assert box["top"] * HEIGHT < 130 + line * LEADING < box["bottom"] * HEIGHT
        assert (
            (box["left"] * WIDTH > RIGHT_COLUMN + 50)
            if line == 1
            else box["left"] * WIDTH == pytest.approx(RIGHT_COLUMN, abs=1)
        )


async def test_what_the_materials_do_not_cover_is_declined(author):
    assert (await author.ask(FEE))["grounding"] == "NOT_COVERED"
    await author.ingest("notes.md", NOTES)
    reply = await author.ask("Who painted the ceiling of the Sistine Chapel?")
    assert (reply["status"], reply["grounding"], reply["claims"]) == ("COMPLETE", "NOT_COVERED", [])


async def test_a_lead_in_is_quoted_together_with_what_it_introduces(author):
    await author.ingest("notes.md", NOTES)
    [cited] = citations(await author.ask("What must every skipper do before a storm?"))
    assert (
        cited["quote"] == "Before a storm, every skipper must:\n\n• double the mooring lines\n\n• take down the sails"
    )
    await author.ingest("faq.txt", f"{FUEL}\n\nCan I bring my dog?\n\nYes, on a lead.".encode())
    assert (await author.ask("Can I bring my dog?"))["text"] == "Can I bring my dog?\n\nYes, on a lead."


async def test_a_quote_that_is_not_in_the_source_cannot_be_stored(product, author):
    await author.ingest("notes.md", NOTES)
    cited = citations(await author.ask(FEE))[0]
    [(user_id,)] = product.sql("SELECT id FROM users WHERE email = %s", author.email)
    async with product.runtime.work(GUEST) as work:
        await work.act_as(await principal_of(work, user_id))
        edition, start = UUID(cited["editionId"]), cited["startOffset"]
        assert (await cite(work, Quote(edition, start, FEE_QUOTE))).quote == FEE_QUOTE
        for at, words in ((start, FEE_QUOTE.replace("18", "81")), (start + 1, FEE_QUOTE), (10**6, FEE_QUOTE)):
            with pytest.raises(Invalid):
                await cite(work, Quote(edition, at, words))


async def test_a_conversation_keeps_its_order_and_refuses_empty_or_endless_messages(author):
    first = await author.send("First?")
    conversation = first["conversation"]
    await asyncio.gather(*(author.mutate("sendMessage", conversationId=conversation, text="Again?") for _ in range(3)))
    for text in (" \n", "x" * 2001):
        assert (await refusal(author.mutate("sendMessage", conversationId=conversation, text=text))).field == "text"
    found = await author.get("conversation", conversation, "title messages { edges { node { speaker status } } }")
    assert found["title"] == "First?"
    assert [tuple(each.values()) for each in nodes(found["messages"])] == [
        ("ASSISTANT", "PENDING"),
        ("USER", "COMPLETE"),
    ] * 4


async def test_a_stopped_reply_has_failed_until_it_is_retried(author):
    await author.ingest("notes.md", NOTES)
    reply = await author.send(FEE)
    await author.act_on("cancelRun", reply["run"]["id"])
    assert await author.get("message", reply["id"], "status") == {"status": "FAILED"}
    await author.act_on("retryRun", reply["run"]["id"])
    await author.finish(reply["run"]["id"])
    assert await author.get("message", reply["id"], "status text") == {"status": "COMPLETE", "text": FEE_QUOTE}


async def test_a_stopped_reply_can_be_written_again_but_only_the_latest(author):
    first = await author.ask(FEE)
    await author.ingest("notes.md", NOTES)
    again = await author.act_on("regenerateMessage", first["id"], "status text run { id }")
    assert (again["status"], again["text"]) == ("PENDING", "")
    assert (await refusal(author.act_on("regenerateMessage", first["id"]))).code == "CONFLICT"
    stopped = await author.act_on("stopMessage", first["id"], "status run { status }")
    assert stopped == {"status": "FAILED", "run": {"status": "CANCELLED"}}
    assert (await author.read(await author.act_on("regenerateMessage", first["id"], "id run { id }")))[
        "text"
    ] == FEE_QUOTE
    await author.ask("Who runs the fuel dock?", first)
    assert "latest" in (await refusal(author.act_on("regenerateMessage", first["id"]))).message


async def test_a_quoted_answer_is_fully_grounded_and_a_greeting_is_not_looked_up(author):
    await author.ingest("notes.md", NOTES)
    reply = await author.ask(FEE)
    assert (reply["groundingScore"], reply["claims"][0]["check"]) == (1, "QUOTED")
    thanks = await author.ask("Great, thanks!", reply)
    assert (thanks["grounding"], thanks["groundingScore"], thanks["claims"]) == (None, None, [])


async def test_our_own_sentences_follow_the_question_and_quotes_stay_in_the_sources_language(author):
    await author.ingest("notes.md", NOTES)
    assert (await author.ask("Сколько стоит швартовка за ночь?"))["text"] == FEE_QUOTE
    assert "материал" in (await author.ask("Кто расписал потолок Сикстинской капеллы?"))["text"].lower()


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("When is the fuel dock open?", "Who runs it?", FUEL_FIRM),
        ("When is the fuel dock open?", "Tell me more", FUEL_FIRM),
        ("How far away may a Class A buoy lie?", "And Class B?", "A Class B buoy may lie 50 metres away."),
        (FEE, "Is it allowed to anchor in the channel?", "Boats must not anchor in the channel."),
        (FEE, "What about diesel?", FUEL_HOURS),
        (FEE, "Why?", None),
        (FEE, "Who painted it?", None),
        (FEE, "What about penguins?", None),
    ],
)
async def test_a_follow_up_takes_what_it_lacks_from_the_conversation(author, first, second, expected):
    buoys = b"## Buoys\n\nA Class A buoy may lie 75 metres away. A Class B buoy may lie 50 metres away."
    await author.ingest("notes.md", NOTES + b"\n## Bakery\n\nThe bakery is run by Ovens Limited.\n\n" + buoys)
    reply = await author.ask(second, await author.ask(first))
    quotes = [cited["quote"] for cited in citations(reply)]
    assert (expected in quotes and not any("bakery" in quote for quote in quotes)) if expected else quotes == []


async def test_each_part_of_a_question_is_answered_or_named_as_missing(author):
    await author.ingest("notes.md", NOTES)
    reply = await author.ask("How much is the mooring fee, and when is diesel sold? Who painted the Sistine Chapel?")
    assert {FEE_QUOTE, FUEL_HOURS} <= {cited["quote"] for cited in citations(reply)}
    assert "Who painted the Sistine Chapel?" in reply["remark"]
    assert reply["text"].startswith(reply["remark"])


async def test_a_socratic_tutor_points_then_blanks_then_tells(author, student):
    await author.ingest("notes.md", NOTES)
    await student.ask(FEE)  # so that a direct answer is in the cache
    await author.mutate("updateCourse", courseId=author.course, tutorMode="SOCRATIC")
    pointer = await student.ask(FEE)
    assert (pointer["hintStep"], "18" in pointer["text"]) == (1, False)
    assert FEE_QUOTE in citations(pointer)[0]["quote"]
    blanked = await student.ask("25 euros", pointer)
    assert (blanked["hintStep"], "18" in blanked["text"], "_____" in blanked["text"]) == (2, False, True)
    assert blanked["text"].startswith("That isn't")
    told = await student.ask("I don't know", pointer)
    assert (told["hintStep"], told["claims"][0]["text"]) == (None, FEE_QUOTE)

    for attempt, opening in (
        ("Is it eighteen euros?", "Yes"),
        ("Show the answer", "Here is"),
        ("not 18", "That isn't"),
    ):
        assert (await student.ask(attempt, await student.ask(FEE)))["text"].startswith(opening)
    other = await student.ask("Who runs the fuel dock?", await student.ask(FEE))
    assert (other["hintStep"], FUEL_FIRM in citations(other)[0]["quote"]) == (1, True)


async def test_a_list_is_quoted_past_the_end_of_its_chunk(author):
    items = "".join(f"- 2 x {size} mm (No. {size}.{size}) rope\n" for size in range(10, 22))
    await author.ingest("kit.md", f"Every boat must carry this equipment:\n\n{items}\nFlags are optional.".encode())
    quote = citations(await author.ask("What equipment must every boat carry?"))[0]["quote"]
    assert len(await author.search("rope")) > 1
    assert (quote.count("rope"), "Flags" in quote) == (12, False)


async def test_a_socratic_tutor_tells_attempts_from_new_questions_and_right_from_wrong(author):
    await author.ingest("notes.md", NOTES + b"\n## Exam\n\nThe final exam is on 14 June.")
    await author.mutate("updateCourse", courseId=author.course, tutorMode="SOCRATIC")
    for question, messages, opening in (
        ("When is the final exam?", ["14 March"], "That isn't"),
        ("Who runs the fuel dock?", ["Marlin"], "Yes"),
        (FEE, ["I think it's 18, is that right?"], "Yes"),
        (FEE, ["ok", "Show the answer"], "Here is"),
        (FEE, ["Can I anchor in the channel?"], "Read this"),
        ("How much is the mooring fee, and who runs the fuel dock?", ["18 euros, and Marlin Services"], "Yes"),
    ):
        reply = await author.ask(question)
        for message in messages:
            reply = await author.ask(message, reply)
        assert reply["text"].startswith(opening), (question, messages)
