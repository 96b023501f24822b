from types import SimpleNamespace
from uuid import UUID, uuid4

import pytest

from domain.ai import routing
from domain.ai.metering import Meter
from domain.core.principal import Principal, Role
from domain.generation.author import Author
from domain.generation.pieces import INDENT_STEP, Row
from domain.generation.sections import divide, sources_of
from domain.materials.kinds import BLOCK_SEPARATOR
from tests.support.reading import read_file


@pytest.fixture
def material(tmp_path):
    """Makes the sections of a Markdown text, without a database. `whole` is the text that offsets count in."""

    def make(markdown, language="en"):
        read, rows, start = read_file(tmp_path, "notes.md", markdown.encode()), [], 0
        for block in read.blocks:
            rows.append(Row(block.kind, block.text, start, block.level, left=block.depth * 2 * INDENT_STEP or None))
            start += len(block.text) + len(BLOCK_SEPARATOR)
        edition = SimpleNamespace(id=uuid4(), format=read.format, language=language)
        source = divide(SimpleNamespace(id=uuid4(), title="Notes"), edition, rows)
        sections = [(source, each) for each in source.sections]
        return SimpleNamespace(sections=sections, whole=BLOCK_SEPARATOR.join(read.texts))

    return make


@pytest.fixture
def nobody():
    """An author without a language model."""
    return Author(None, ())


@pytest.fixture
def with_model(writer):
    """Runs a writing function on a new material, with the scripted model as its author."""

    async def run(markdown, write):
        added, organization = await writer.ingest("lesson.md", markdown.encode()), UUID(writer.organization)
        principal = Principal(user_id=UUID((await writer.query("{ viewer { id } }"))["id"])).joining(
            organization, Role.ADMIN
        )
        async with writer.product.runtime.work(principal) as work:
            [source] = [
                each for each in await sources_of(work, UUID(writer.course)) if str(each.material.id) == added["id"]
            ]
            author = Author(Meter(work, organization, "generate"), await routing.route_for(work, organization))
            return await write(author, [(source, each) for each in source.sections])

    return run
