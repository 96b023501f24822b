from bench.client import citations
from tests.support.documents import FUEL_FIRM, FUEL_HOURS, NOTES
from tests.support.product import nodes

KEY = b"# Answer key\n\nThe secret bearing is north by west. Steer by the secret bearing until dawn."
DIGEST = """query($id: ID!) { digest(corpusId: $id) { edges { node { material { title }
    terms { text } summary { text editionId startOffset endOffset } sections { text depth summary { text } } } } } }"""


async def digest(who):
    return nodes(await who.query(DIGEST, id=who.course))


async def test_a_digest_has_the_outline_and_the_materials_own_words_at_their_places(author):
    await author.ingest("notes.md", NOTES)
    [found] = await digest(author)
    outline = [(each["text"], each["depth"]) for each in found["sections"]]
    assert outline == [("Harbour handbook", 1), ("Mooring", 2), ("Fuel", 2), ("Storms", 2)]
    assert found["sections"][2]["summary"]["text"] in (FUEL_HOURS, FUEL_FIRM)
    assert {"mooring", "dock"} <= {term["text"].lower() for term in found["terms"]}
    assert len(found["summary"]) == 3
    for each in found["summary"]:
        span = f"excerpt(start: {each['startOffset']}, end: {each['endOffset']}) {{ text }}"
        assert (await author.get("edition", each["editionId"], span))["excerpt"]["text"] == each["text"]


async def test_a_digest_follows_what_each_reader_may_see(author, student):
    notes = await author.ingest("notes.md", NOTES)
    await author.ingest("key.md", KEY, isAuthorsOnly=True)
    assert "secret" in str(await digest(author))
    assert "secret" in (await author.ask("Summarise this course"))["text"]
    assert [each["material"]["title"] for each in await digest(student)] == ["notes"]
    assert "secret" not in (await student.ask("Summarise this course"))["text"]
    await author.act_on("deleteMaterial", notes["id"])
    assert await digest(student) == []
    assert (await student.ask("Summarise this course"))["grounding"] == "NOT_COVERED"


async def test_broad_questions_are_answered_for_the_course_a_material_or_a_section(author):
    await author.ingest("notes.md", NOTES)
    await author.ingest("bearings.md", KEY)

    async def sources(question):
        return {cited["material"]["title"] for cited in citations(await author.ask(question))}

    for question in ("What is this course about?", "What are the key terms?", "О чём этот курс?"):
        assert await sources(question) == {"notes", "bearings"}
    assert await sources("Give me a summary of the bearings lecture") == {"bearings"}
    assert await sources("Summarise photosynthesis") == set()
    [cited] = citations(await author.ask("Sum up fuel"))
    assert cited["quote"] in (FUEL_HOURS, FUEL_FIRM)
