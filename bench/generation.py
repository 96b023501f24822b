"""The time to generate a course from books of growing length, and to publish and load it.

python -m bench.generation SCIFACT_FOLDER

Each book is a PDF of SciFact's abstracts under their titles, in chapters of 20. No two books share an abstract.
"""

import argparse
import asyncio
import html
import io
import statistics
import time
from collections.abc import Awaitable, Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

from bench.client import Client
from bench.installation import temporary_installation
from bench.report import print_machine, print_table
from bench.scifact import SciFact

CHAPTERS = (5, 10, 20, 40, 80)
ABSTRACTS_A_CHAPTER = 20
REPEATS = 3
WHOLE_DRAFT = "draft { modules { title lessons { title blocks { document citations { quote page } } } } }"
SECTIONS = "query($id: ID!) { materialSections(courseId: $id) { coverage } }"


def book(abstracts: Iterator[tuple[str, str]], chapters: int) -> bytes:
    styles, story, output = getSampleStyleSheet(), [], io.BytesIO()
    for number in range(1, chapters + 1):
        story.append(Paragraph(f"Chapter {number}", styles["Heading1"]))
        for parts in islice(abstracts, ABSTRACTS_A_CHAPTER):
            title, text = (html.escape(part.encode("cp1252", "ignore").decode("cp1252")) for part in parts)
            story += [Paragraph(title, styles["Heading2"]), Paragraph(text, styles["BodyText"])]
        story.append(PageBreak())
    SimpleDocTemplate(output).build(story)
    return output.getvalue()


async def timed(action: Callable[[], Awaitable[Any]]) -> tuple[float, Any]:
    started = time.perf_counter()
    result = await action()
    return time.perf_counter() - started, result


async def generated(author: Client, content: bytes, with_quizzes: bool) -> tuple[float, float, int]:
    """In a new course: seconds to read the book, seconds to generate, and its pages."""

    async def read() -> Any:
        material = await author.add("book.pdf", content)
        await author.finish(material["run"]["id"], patience=1800)
        return await author.get("material", material["id"], "edition { pageCount }")

    async def generate() -> None:
        started = await author.mutate("generateCourse", courseId=author.course, withQuizzes=with_quizzes)
        run = await author.finish(started["id"], patience=1800)
        assert run["status"] == "SUCCEEDED", run

    author.course = await author.new_course()
    reading, material = await timed(read)
    return reading, (await timed(generate))[0], material["edition"]["pageCount"]


async def measure(author: Client, content: bytes, with_quizzes: bool) -> list[object]:
    runs = [await generated(author, content, with_quizzes) for _ in range(REPEATS)]
    (reading, _, pages), generating = runs[0], statistics.median(run[1] for run in runs)
    publishing, _ = await timed(lambda: author.act_on("publishCourse", author.course))
    loading, course = await timed(lambda: author.get("course", author.course, WHOLE_DRAFT))
    sections = await author.query(SECTIONS, id=author.course)
    return [
        *(pages, sum(len(module["lessons"]) for module in course["draft"]["modules"])),
        f"{sum(each['coverage'] > 0 for each in sections)} of {len(sections)}",
        *(
            f"{reading:.0f}",
            f"{generating:.1f}",
            f"{1000 * generating / pages:.0f}",
            f"{publishing:.2f}",
            f"{loading:.2f}",
        ),
    ]


async def main(data: Path, with_quizzes: bool) -> None:
    print_machine()
    abstracts = iter(SciFact.read(data).abstracts.values())
    async with temporary_installation() as installation:
        await installation.start()
        author = await installation.author()
        await generated(author, book(abstracts, 1), with_quizzes)  # so that no row pays for the workers' imports
        rows = [await measure(author, book(abstracts, chapters), with_quizzes) for chapters in CHAPTERS]
    times = "Baseline: reading, s", "Generating, s", "ms a page", "Publishing, s", "Loading all of it, s"
    print_table(["Pages", "Lessons", "Sections covered", *times], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--quizzes", action="store_true", help="give each lesson its practice quiz too")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.data, arguments.quizzes))
