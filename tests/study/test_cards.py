import io
import sqlite3
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

from domain.study.commands import Command, command_in
from tests.support.courses import GUIDE
from tests.support.documents import FEE_QUOTE
from tests.support.product import refusal
from tests.support.study import CARD, cards_in, in_corpus, made, new_cards, next_turn, rate, with_notebook

TODAY = "{ today { dueCardCount newCardCount } }"


def wait_of(card):
    return datetime.fromisoformat(card["dueAt"]) - datetime.now(UTC)


async def test_cards_are_cited_and_a_second_deck_has_other_ones(learner):
    first, second = await new_cards(learner, 6), await new_cards(learner, 6)
    quotes = [each["citations"][-1]["quote"] for each in first + second]
    assert len(first) == len(second) == 6
    assert len(set(quotes)) == 12
    assert all(each in GUIDE for each in quotes)
    assert not any(each["back"].lower() in each["front"].lower() for each in first + second)


async def test_a_russian_text_gives_russian_cards(product):
    text = "Стоянка у восточного причала стоит 18 евро за одну ночь. Фарватер — это безопасный путь для судов."
    cards = await new_cards(await with_notebook(await product.person(), text), 5)
    assert "18" in [each["back"] for each in cards]
    assert not any(letter.isascii() and letter.isalpha() for each in cards for letter in each["back"])


async def test_a_models_card_is_kept_only_if_its_quote_backs_it(writer, scripted_model):
    cards = [
        {"quote": FEE_QUOTE, "front": "What does a night cost?", "back": "18 euros"},
        {"quote": "The dock is run by Marlin Services.", "front": "Who runs the dock?", "back": "The navy"},
        {"quote": "Pets stay free.", "front": "What do pets pay?", "back": "Free"},
    ]
    scripted_model.will_reply(cards=cards)
    kept = {each["front"] for each in await new_cards(writer, 3)}
    assert kept & {each["front"] for each in cards} == {"What does a night cost?"}


async def test_a_better_recall_waits_longer_and_a_missed_card_comes_back(learner):
    cards = await new_cards(learner, 4)
    assert await learner.query(TODAY) == {"dueCardCount": 0, "newCardCount": 4}
    waits = [wait_of(await rate(learner, *e)) for e in zip(cards, ("AGAIN", "HARD", "GOOD", "EASY"), strict=True)]
    assert waits == sorted(waits)
    assert waits[0] < timedelta(minutes=2) < timedelta(days=3) < waits[-1]
    assert await learner.query(TODAY) == {"dueCardCount": 0, "newCardCount": 0}
    assert await in_corpus(learner, "dueFlashcards", "id") == [{"id": cards[0]["id"]}]


async def test_a_day_has_room_for_only_so_many_new_cards(learner):
    await learner.mutate("updateProfile", "style", style="EXPLORING")
    deck = (await learner.mutate("createDeck", corpusId=learner.course, title="Mine"))["id"]
    cards = [await learner.mutate("addFlashcard", deckId=deck, front=f"{n}?", back="Yes") for n in range(14)]
    await rate(learner, cards[0], "EASY")
    assert (await learner.query(TODAY))["newCardCount"] == 11
    assert len(await in_corpus(learner, "dueFlashcards", "id", f'deckId: "{deck}"')) == 13


async def test_an_edited_card_keeps_its_schedule_and_goes_to_anki_as_text(learner):
    deck = await made(learner, "generateFlashcards", count=3)
    card = await rate(learner, (await cards_in(learner, deck))[0], "EASY")
    sides = {"front": "Is <b>1</b> < 2?\nЧто?", "back": "Yes"}
    assert await learner.mutate("updateFlashcard", CARD, flashcardId=card["id"], **sides) == card | sides

    async def exported():
        package = await learner.http.get(f"/decks/{deck}.apkg", headers=learner.headers)
        database = sqlite3.connect(":memory:")
        database.deserialize(zipfile.ZipFile(io.BytesIO(package.content)).read("collection.anki2"))
        return database.execute("SELECT guid, flds FROM notes JOIN cards ON nid = notes.id ORDER BY due").fetchall()

    notes = await exported()
    front, back, source = notes[0][1].split("\x1f")
    assert (len(notes), front, back) == (3, "Is &lt;b&gt;1&lt;/b&gt; &lt; 2?<br>Что?", "Yes")
    assert card["citations"][0]["quote"][:20] in source
    assert await exported() == notes


async def test_a_count_past_the_limit_is_refused(learner):
    assert {(await refusal(new_cards(learner, each))).field for each in (0, 101)} == {"count"}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/cards 10", Command("cards", 10)),
        ("Make me 5 flashcards from the guide.", Command("cards", 5, "the guide")),
        ("сделай конспект", Command("summary")),
        ("/explain 5 rules", Command("explanation", None, "5 rules")),
        ("make flashcards about storms", Command("cards", None, "storms")),
        ("Quiz me on fuel, please", Command("quiz", None, "fuel")),
        ("/quiz 3", Command("quiz", 3)),
        ("write a summary about storms", None),
        ("/what", Command("help")),
        ("/usr/bin is what?", None),
        ("How do I make cards?", None),
    ],
)
def test_commands_are_told_from_questions(typed, meant):
    assert command_in(typed) == meant


async def test_a_chat_command_makes_a_saved_deck(learner):
    assert "No material here is called" in (await learner.ask("/cards 3 almanac"))["text"]
    reply = await learner.get("message", (await learner.ask("/cards 3 guide"))["id"], "attached { kind id }")
    deck = reply["attached"]["id"]
    await learner.finish((await learner.get("deck", deck, "run { id }"))["run"]["id"])
    assert len(await cards_in(learner, deck)) == 3


@pytest.mark.parametrize("subject", ["fuel", "diesel"])
async def test_a_chat_command_finds_a_topic_by_its_heading_or_its_words(learner, subject):
    async def obeyed(message, kind):
        made_id = (await learner.get("message", (await learner.ask(message))["id"], "attached { id }"))["attached"][
            "id"
        ]
        await learner.finish((await learner.get(kind, made_id, "run { id }"))["run"]["id"])
        return made_id

    fuel = GUIDE[GUIDE.index("## Fuel") : GUIDE.index("## Storms")]
    cards = await cards_in(learner, await obeyed(f"Make flashcards about {subject}", "deck"))
    assert {each["citations"][-1]["quote"] in fuel for each in cards} == {True}
    assert (await next_turn(learner, await obeyed(f"quiz me on {subject}", "studyRound")))["topic"] == "Fuel"
