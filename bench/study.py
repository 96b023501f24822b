"""The wait for a reply's first sound, and for "today" as cards pile up. Run: python -m bench.study"""

import asyncio
import itertools
import statistics
import time
from collections.abc import Awaitable, Callable
from functools import partial

from bench.client import Client
from bench.installation import Installation, temporary_installation
from bench.report import print_machine, print_table

TURNS, LONG = 15, 40
UTTER = """query($id: ID!, $text: String!, $piece: Int!) {
    utterance(corpusId: $id, text: $text, piece: $piece) { mp3 mouth { at shape } } }"""
# All that the page asks for, and the first cards of a review.
TODAY = """{ today { date dueCardCount newCardCount } studyTasks { edges { node { title } } }
    studyPlans { edges { node { title } } } dueFlashcards { front back citations { quote } } }"""
# A third each are new, overdue and not yet due.
CARDS = """INSERT INTO flashcards
    (id, created_at, organization_id, deck_id, corpus_id, front, back, citation_ids, due_at)
    SELECT gen_random_uuid(), now(), organization_id, id, corpus_id, 'Question ' || n, 'Answer', '{}',
           now() + (ARRAY[NULL, -n, n])[1 + mod(n, 3)] * interval '10 minutes'
    FROM decks, generate_series(1, %s) AS n WHERE id = %s"""

_numbers = itertools.count(2100)


async def medians(*attempts: Callable[[], Awaitable[object]]) -> list[float]:
    """In milliseconds. They take turns, after one each to warm up."""
    times: list[list[float]] = [[] for _ in attempts]
    for _ in range(TURNS + 1):
        for own, attempt in zip(times, attempts, strict=True):
            began = time.perf_counter()
            await attempt()
            own.append(1000 * (time.perf_counter() - began))
    return [statistics.median(each[1:]) for each in times]


async def hear(student: Client, sentences: int, pieces: int = 1) -> None:
    """Each sentence is new, so nothing comes from the cache."""
    text = " ".join(
        f"Visiting boats tie up at berth {next(_numbers)} of the eastern pontoon." for _ in range(sentences)
    )
    for piece in range(pieces):
        if not (await student.query(UTTER, id=student.course, text=text, piece=piece))["mp3"]:
            raise RuntimeError("No voice is installed.")


async def student_with(site: Installation, cards: int) -> Client:
    student = await Client(site.http).sign_up()
    student.course = (await student.mutate("createNotebook", title="Harbour"))["id"]
    deck = await student.mutate("createDeck", corpusId=student.course, title="Everything")
    with site.connect_as_owner() as database:
        database.execute(CARDS, (cards, deck["id"]))
        database.execute("ANALYZE flashcards")
    return student


async def main() -> None:
    print_machine()
    async with temporary_installation() as site:
        await site.start()
        few, many = await student_with(site, 1000), await student_with(site, 10_000)
        small, large = await medians(partial(few.query, TODAY), partial(many.query, TODAY))
        short, long = await medians(partial(hear, few, 1), partial(hear, few, LONG))
        began = time.perf_counter()
        await hear(few, LONG, LONG)
        whole = 1000 * (time.perf_counter() - began)
    rows: list[list[object]] = [
        ["First sound of 1 sentence, and of 40", f"{short:.0f}", f"{long:.0f}", f"{long / short:.2f}", 1.5],
        ["Baseline: all 40 made before any is heard", "", f"{whole:.0f}", f"{whole / short:.0f}", ""],
        ["Today with 1,000 cards, and 10,000", f"{small:.0f}", f"{large:.0f}", f"{large / small:.2f}", 3],
    ]
    print_table(["", "Small, ms", "Large, ms", "Ratio", "Aim"], rows)


if __name__ == "__main__":
    asyncio.run(main())
