"""Studying through the API."""

import json
import struct
from datetime import UTC, datetime, timedelta

from tests.support.courses import GUIDE
from tests.support.product import nodes

CARD = "id front back dueAt citations { quote }"
NOTE = "id title revision level notices lines { text heading backing citation { quote } }"
ROUND = """id length isFinished
    turns { id kind topic prompt options { id text } difficulty tries isRight feedback answer citation { quote } }"""
TASK = "id kind title date minutes isDone editionId url"
PLAN = f"""id leftOut minutesLacking replannedOn milestones {{ finishes minutes minutesDone }}
    days {{ date tasks {{ {TASK} }} }}"""


def in_days(count):
    return (datetime.now(UTC).date() + timedelta(count)).isoformat()


async def with_notebook(person, text=GUIDE):
    """The notebook becomes their `course`."""
    person.course = (await person.mutate("createNotebook", title="Harbour"))["id"]
    if text:
        person.material = (await person.ingest("guide.md", text.encode()))["id"]
    return person


async def in_corpus(person, name, selection, arguments=""):
    document = f"query($id: ID!) {{ {name}(corpusId: $id {arguments}) {{ {selection} }} }}"
    found = await person.query(document, id=person.course)
    return nodes(found) if "edges" in found else found


async def made(person, mutation, **options):
    """The id of what a run has filled in."""
    begun = await person.mutate(mutation, "id run { id }", **{"corpusId": person.course, **options})
    assert await person.finish(begun["run"]["id"]) == {"status": "SUCCEEDED", "error": None}
    return begun["id"]


async def cards_in(person, deck):
    return nodes((await person.get("deck", deck, f"cards(first: 100) {{ edges {{ node {{ {CARD} }} }} }}"))["cards"])


async def new_cards(person, count):
    return await cards_in(person, await made(person, "generateFlashcards", count=count))


async def rate(person, card, rating):
    return await person.mutate("reviewFlashcard", CARD, flashcardId=card["id"], rating=rating)


async def new_note(person, kind, **options):
    return await person.get("studyNote", await made(person, "generateStudyNote", kind=kind, **options), NOTE)


async def next_turn(person, round_id):
    """None at the end."""
    sitting = await person.act_on("advanceStudyRound", round_id, ROUND)
    return None if sitting["isFinished"] else sitting["turns"][-1]


async def answer(person, turn, given):
    return (await person.mutate("answerStudyTurn", ROUND, turnId=turn["id"], answer=given))["turns"][-1]


async def mastery_of(person):
    topics = await in_corpus(person, "mastery", "key title level origins answerCount accuracy retries seconds")
    return {each["title"]: each for each in topics}


async def new_plan(person, days, **terms):
    return await person.get("studyPlan", await made(person, "createStudyPlan", examDate=in_days(days), **terms), PLAN)


def tasks_in(plan, kind=None):
    return [task for day in plan["days"] for task in day["tasks"] if kind in (None, task["kind"])]


async def furnished_study(person):
    """One of everything, in a notebook. Returns their ids."""
    await with_notebook(person)
    await person.mutate("updateProfile", "style", style="STRUCTURED")
    deck, round_id = await made(person, "generateFlashcards", count=2), await made(person, "startStudyRound")
    turn, plan = await next_turn(person, round_id), await new_plan(person, 10)
    await answer(person, turn, None)
    rows = {"card": (await cards_in(person, deck))[0], "note": await new_note(person, "OUTLINE"), "turn": turn}
    rows |= {"plan": plan, "task": tasks_in(plan)[0]}
    return {"deck": deck, "round": round_id} | {name: each["id"] for name, each in rows.items()}


def vrm():
    """A VRM 1 skeleton with no skin."""
    limbs = [f"{side}{bone}" for side in ("left", "right") for bone in ("UpperLeg", "LowerLeg", "Foot")]
    limbs += [f"{side}{bone}" for side in ("left", "right") for bone in ("UpperArm", "LowerArm", "Hand")]
    bones = {name: {"node": at} for at, name in enumerate(["hips", "spine", "head", *limbs])}
    meta = {"name": "Sticks", "authors": ["Coursewright"], "licenseUrl": "https://vrm.dev/licenses/1.0/"}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": list(range(len(bones)))}],
        "nodes": [{"translation": [0, 1.5, 0]}] * len(bones),
        "extensionsUsed": ["VRMC_vrm"],
        "extensions": {"VRMC_vrm": {"specVersion": "1.0", "meta": meta, "humanoid": {"humanBones": bones}}},
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    return struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text), len(text), b"JSON") + text
