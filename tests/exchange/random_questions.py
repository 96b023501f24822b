"""Valid questions with awkward text, and answers to them, drawn from a seeded `random.Random`."""

import io
from uuid import UUID

from PIL import Image

from domain.exchange.bundle import PictureFile
from domain.items import checks, kinds, scoring
from domain.items.scoring import Response

WORDS = ["tide", "Moon", "orbit", "прилив", "Ёлка", "café", "潮", "🌊", "x²", "it's", '"so"', "«так»", "R&D", "&amp;"]
WORDS += ["{a}", "}{", "~", "=", "#", "####", "a:b", "::", "->", "//", "50%", "%25%", "$5", "[html]", "]]>", "_____"]
WORDS += ["<b>", "</p>", "a<b", "a>b", "C:\\new", "\\", r"\(\frac{a}{b}\)", r"\(x \ne y\)", r"\(a \\ b\)", "{1:SA:=x}"]
PICTURE_ID = UUID(int=1)


def pictures():
    """What the attachment ids in the questions stand for."""
    Image.new("RGB", (400, 200), "teal").save(png := io.BytesIO(), "PNG")
    return {PICTURE_ID: PictureFile("map.png", png.getvalue())}


def question(rng, kind):
    kind = kinds.QuestionKind(kind)
    common = {
        "kind": kind.value,
        "name": _text(rng, breaks=False),
        "prompt": _text(rng, most=12),
        "points": rng.choice([1, 1, 2, 2.5, 10]),
        "explanation": _maybe(rng),
        "tags": rng.sample(["tides", "week 1", "физика", "a/b"], rng.randint(0, 2)),
    }
    return checks.checked(common | _KEYS[kind](rng))


def response(rng, question):
    """Right, partly right or wrong, and now and then empty."""
    if rng.random() < 0.25:
        return scoring.key_of(question) if rng.random() < 0.8 else Response()
    match question:
        case kinds.SingleChoice():
            return Response(option_ids=[rng.choice(question.options).id])
        case kinds.MultipleChoice():
            return Response(option_ids=[each.id for each in question.options if rng.random() < 0.5])
        case kinds.TrueFalse():
            return Response(is_true=rng.random() < 0.5)
        case kinds.Ordering():
            return Response(option_ids=[each.id for each in rng.sample(question.steps, len(question.steps))])
        case kinds.Matching() | kinds.DragLabel():
            return Response(pairs={each.id: rng.choice(question.targets).id for each in question.slots})
        case kinds.FillBlank():
            return Response(pairs={each.id: _filled(rng, each) for each in question.blanks})
        case kinds.Numeric():
            near = rng.choice(question.ranges)
            return Response(text=repr(round(near.value + near.tolerance * rng.choice([0, 1, -1, 0.5, 1.5, -3]), 9)))
        case kinds.ShortAnswer():
            return Response(text=_typed(rng, question.options))
        case kinds.Hotspot():
            spot = rng.choice(question.spots)
            across, down = (rng.uniform(-0.2, 1.2) for _ in range(2))
            return Response(point=(spot.x + across * spot.width, spot.y + down * spot.height))
    return Response(text=_text(rng, most=30))


def _filled(rng, blank):
    if blank.is_menu:
        return rng.choice(blank.options).id
    if blank.tolerance:
        return repr(float(rng.choice(blank.options).text) + blank.tolerance * rng.choice([0, 1, -0.5, 2]))
    return _typed(rng, blank.options)


def _typed(rng, options):
    known = rng.choice(options).text
    return rng.choice([known, known, known.swapcase(), _text(rng, breaks=False)])


def _text(rng, most=4, breaks=True):
    words = rng.choices(WORDS, k=rng.randint(1, most))
    return "".join(word + rng.choice([" "] * 6 + ["\n", "\n\n"] * breaks) for word in words).strip()


def _maybe(rng):
    return _text(rng) if rng.random() < 0.5 else ""


def _parts(rng, count, breaks=True):
    """Each has a number in it, so that no two are alike."""
    texts = (rng.sample([_text(rng, breaks=breaks), f"n{n}"], 2) for n in range(count))
    return [{"id": f"p{rng.getrandbits(32):08x}", "text": " ".join(each)} for each in texts]


def _options(rng, least=2, credits=(0, 0, 0.5, 0.25), breaks=True):
    first, *rest = _parts(rng, rng.randint(least, 5), breaks)
    options = [first | {"credit": 1}, *(each | {"credit": rng.choice(credits)} for each in rest)]
    return [each | {"feedback": _maybe(rng)} for each in rng.sample(options, len(options))]


def _pairs(rng):
    targets = _parts(rng, rng.randint(2, 5), breaks=False)
    slots = [each | {"target_id": rng.choice(targets)["id"]} for each in _parts(rng, rng.randint(2, 4))]
    return {"slots": slots, "targets": targets}


def _blank(rng):
    blank = {"id": f"b{rng.getrandbits(32):08x}", "weight": rng.choice([1, 1, 2, 3])}
    if (way := rng.choice(["menu", "words", "number"])) == "number":
        key = _parts(rng, 1)[0] | {"text": str(rng.randint(-400, 400) / 4), "credit": 1}
        return blank | {"options": [key], "tolerance": rng.choice([0.5, 2])}
    options = _options(rng, least=2 if way == "menu" else 1, breaks=False)
    return blank | {
        "options": options,
        "is_menu": way == "menu",
        "is_case_sensitive": way == "words" and rng.random() < 0.3,
    }


def _fill_blank(rng):
    blanks = [_blank(rng) for _ in range(rng.randint(1, 3))]
    prompt = " ".join(f"{_text(rng)} [[{n}]]" for n in range(1, len(blanks) + 1))
    return {"prompt": f"{prompt} {_maybe(rng)}", "blanks": blanks}


def _numeric(rng):
    value, tolerance = rng.choice([0, 42, -3.5, 0.125, 1822, 9.81, 6.02e23]), rng.choice([0, 0.05, 1])
    ranges = [{"id": "near", "value": value, "tolerance": tolerance, "feedback": _maybe(rng)}]
    ranges += [{"id": "far", "value": value, "tolerance": tolerance + 2, "credit": 0.5}] * rng.randint(0, 1)
    return {"ranges": ranges, "unit": rng.choice(["", "", "m/s"])}


def _essay(rng):
    rubric = {"model_answer": _text(rng, most=12), "criteria": _parts(rng, rng.randint(0, 2))}
    return {"rubric": rng.choice([None, rubric]), "takes_file": rng.random() < 0.3}


def _hotspot(rng):
    """On whole pixels of the picture, which is what files hold."""
    spots = [
        each
        | {"x": rng.randint(2, 12) / 20, "y": rng.randint(2, 12) / 20, "is_round": rng.random() < 0.5}
        | {"width": rng.randint(1, 3) / 10, "height": rng.randint(1, 3) / 10}
        for each in _options(rng, least=1, breaks=False)
    ]
    return {"picture": {"attachment_id": PICTURE_ID, "alt": "A map"}, "spots": spots}


def _drag_label(rng):
    pairs = _pairs(rng)
    slots = [each | {"x": rng.randint(4, 16) / 20, "y": rng.randint(4, 16) / 20} for each in pairs["slots"]]
    return pairs | {"slots": slots, "picture": {"attachment_id": PICTURE_ID, "alt": "A map"}}


_KEYS = {
    "SINGLE_CHOICE": lambda rng: {"options": _options(rng), "keeps_order": rng.random() < 0.3},
    "MULTIPLE_CHOICE": lambda rng: {"options": _options(rng, credits=(0, 0, 1, -0.5, -1))},
    "TRUE_FALSE": lambda rng: {
        "is_true": rng.random() < 0.5,
        "feedback_if_right": _maybe(rng),
        "feedback_if_wrong": _maybe(rng),
    },
    "ORDERING": lambda rng: {"steps": _parts(rng, rng.randint(2, 6))},
    "MATCHING": _pairs,
    "FILL_BLANK": _fill_blank,
    "NUMERIC": _numeric,
    "SHORT_ANSWER": lambda rng: {
        "options": _options(rng, least=1, breaks=False),
        "is_case_sensitive": rng.random() < 0.3,
    },
    "ESSAY": _essay,
    "HOTSPOT": _hotspot,
    "DRAG_LABEL": _drag_label,
}
