import pytest

from tests.support.courses import BLOCK, GUIDE, about_course, guide_course, lessons_in, rewrite, words, write_lessons
from tests.support.product import refusal

PROPOSAL = "id isUnverified droppedSentences diff { change text }"
FEE = "The mooring fee is 18 euros a night."


async def block_saying(author, text):
    [lesson] = await write_lessons(author, "Mooring")
    return await author.mutate("addBlock", BLOCK, lessonId=lesson, kind="TEXT", document=words(text))


async def propose(author, block, action, **options):
    asked = await author.mutate("proposeChange", "id run { id }", blockId=block["id"], action=action, **options)
    return await author.finish(asked["run"]["id"]) | await author.get("proposal", asked["id"], PROPOSAL)


def added_by(proposal):
    return " ".join(each["text"] for each in proposal["diff"] if each["change"] == "ADDED")


async def test_with_no_model_it_quotes_and_changes_nothing_until_accepted(author):
    await author.ingest("guide.md", GUIDE.encode())
    block = await block_saying(author, "Mind the dock.")
    proposal = await propose(author, block, "EXPAND", instruction="What happens after a fuel spill?")
    assert "duty officer" in added_by(proposal)
    assert await author.get("block", block["id"], BLOCK) == block
    accepted = await author.act_on("acceptProposal", proposal["id"], BLOCK)
    assert accepted["text"].startswith("Mind the dock.")
    assert any("duty officer" in each["quote"] for each in accepted["citations"])
    assert (await refusal(author.act_on("acceptProposal", proposal["id"]))).code == "CONFLICT"
    assert "language model" in (await refusal(propose(author, block, "SIMPLIFY"))).message


async def test_expanding_does_not_repeat_the_rest_of_the_lesson(author):
    _, draft = await guide_course(author)
    block = await author.mutate(
        "addBlock", lessonId=lessons_in(draft)[1]["id"], kind="TEXT", document=words("Mind the dock.")
    )
    assert "duty officer" not in added_by(
        await propose(author, block, "EXPAND", instruction="What happens after a fuel spill?")
    )


async def test_a_proposal_cannot_overwrite_a_later_edit(author):
    await author.ingest("guide.md", GUIDE.encode())
    block = await block_saying(author, "Mind the dock.")
    proposal = await propose(author, block, "WRITE", instruction="Where is diesel sold?")
    await rewrite(author, block, "Newer words.")
    assert "has changed since" in (await refusal(author.act_on("acceptProposal", proposal["id"]))).message


async def test_what_no_quote_backs_is_dropped(writer, scripted_model):
    scripted_model.will_reply(paragraphs=["Mooring costs 18 euros a night. Mooring is free for 3 nights in winter."])
    proposal = await propose(writer, await block_saying(writer, "To do."), "WRITE", instruction="The mooring fee")
    accepted = await writer.act_on("acceptProposal", proposal["id"], BLOCK)
    assert (accepted["text"], accepted["isUnverified"], proposal["droppedSentences"]) == (
        "Mooring costs 18 euros a night.",
        False,
        1,
    )
    assert [each["quote"] for each in accepted["citations"]] == [FEE]


async def test_general_knowledge_marks_the_block_until_an_author_vouches_for_it(writer, scripted_model):
    scripted_model.will_reply(paragraphs=["A bowline makes a fixed loop."])
    proposal = await propose(
        writer, await block_saying(writer, FEE), "EXPAND", instruction="Knots", allowsGeneralKnowledge=True
    )
    accepted = await writer.act_on("acceptProposal", proposal["id"], BLOCK)
    assert ("bowline" in accepted["text"], accepted["isUnverified"]) == (True, True)
    assert await about_course(writer, "publishingWarnings", "unverifiedBlocks") == {"unverifiedBlocks": 1}
    vouched = await writer.mutate(
        "updateBlock", BLOCK, blockId=accepted["id"], revision=accepted["revision"], isUnverified=False
    )
    assert (vouched["text"], vouched["isUnverified"]) == (accepted["text"], False)


@pytest.mark.parametrize(
    ("action", "written", "is_kept"),
    [
        ("SIMPLIFY", "Mooring costs 18 euros a night.", True),
        ("REWRITE", "Each night at a mooring costs 25 euros.", False),
        ("TRANSLATE", "Плата за стоянку составляет 18 евро за ночь.", True),
    ],
)
async def test_reworking_must_keep_the_facts(writer, scripted_model, action, written, is_kept):
    scripted_model.will_reply(paragraphs=[written])
    proposal = await propose(
        writer, await block_saying(writer, FEE), action, language="Russian" if action == "TRANSLATE" else None
    )
    if is_kept:
        accepted = await writer.act_on("acceptProposal", proposal["id"], BLOCK)
        assert (accepted["text"], [each["quote"] for each in accepted["citations"]]) == (written, [FEE])
    else:
        assert "no change that the materials back" in proposal["error"]
