"""English imperatives have the verb first and prepositions between their things, so no tagger is needed."""

import re

from domain.generation.practicals.clauses import Clause, Phrase, Role, Sense, by_word

PROHIBITION = re.compile(r"(?:you (?:must|should) (?:not|never)|do not|don['’]t|(?P<grave>never))\s+", re.I)
LIMIT = re.compile(r",?\s*\b(?:within|in under|in less than) (?P<count>\d+) ?(?P<unit>s|min)[a-z]*", re.I)
DOOR, HAZARDS = "door exit doorway", by_word(fire="burning blazing fire flame", water="leaking", sparks="sparking")
UNSEEN = """air amount area attention breath breathing building care concentration condition damage date distance end
eye face finger foot hair hand head help height label level minute number position power pressure pulse reading
result room safety scale second side size speed temperature thumb time value volume wall weight wrist floor
ground place zero bracket holder hook feet front top bottom middle edge base rest inside surface direction setting mode
name detail way course half line mark heat content step hole joint gap hazard problem fault work job task everything
anything nothing thing code password help compression quantity order total"""
BODY = """arm leg chest ear nose mouth neck skin shoulder back palm wound wrist chin airway compression limb pulse knee
elbow ankle forehead abdomen"""
HOLDERS = "stand station dispenser bucket rack unit kit pack bottle can"
PARTS = """button cap cover dial display handle knob lever lid nozzle pin plunger screen spout switch tip trigger drawer
flap guard latch stage chute slot port dial needle blade"""
IMPLIED = by_word(
    hand_basin="wash rinse",
    paper_towels="dry",
    wall_phone="call phone dial ring",
    person="ask greet inform notify report tell warn",
    clipboard="log note record sign write",
)

_SENSES = by_word(
    WEAR="put_on wear don",
    TAKE="take pick_up pick get fetch collect grab lift remove take_out",
    PLACE="""put place set fit hang insert attach clamp mount load return stand lay dispose discard throw throw_away
    drop store connect plug plug_in position put_back put_down stack secure move""",
    USE="""use weigh grind mix serve dip soak wrap apply stick tie cook fry boil melt dissolve swipe spread rub pour add
    lower screw thread""",
    GO="go walk proceed approach",
    FILL="fill refill rinse water top_up",
    LEAVE="leave exit evacuate",
    OPEN="open",
    CLOSE="close shut",
    LOOK="""look check read inspect examine observe watch confirm verify ensure make_sure find locate identify
    point_out""",
)
_ROLES = by_word(
    TO="to into onto towards under beneath underneath below over through across",
    AT="in on at inside behind beside near against by around round along above between",
    FROM="from off out",
    WITH="with using",
    ASIDE="for of about as than",
)
_PARTICLES = {"up", "on", "off", "out", "down", "in", "away", "back", "sure"}
_LINKING = {"be", "remain", "stay"}  # the word after one is no thing
_ASKING = {"ask", "tell", "remind", "invite", "help", "allow", "leave"}  # "to" then opens a verb
_MEASURES = """g kg mg ml l cm mm m gram litre drop piece pinch spoonful teaspoon tablespoon slice pair length layer
sign copy bit handful"""
_PRONOUNS = {"it", "them"}
_NUMBERS = r"one|two|three|four|five|six|ten|\d[\d.,]*\w{0,2}"
_DETERMINERS = rf"(?:the|an?|your|its|their|any|all|some|each|every|both|this|these|those|that|{_NUMBERS})"
_ADVERBS = r"(?:first|then|next|now|finally|always|again|back|away|up|down|twice|once|\w{3,}(?<!upp)(?<!mb)ly)"
_ENDING = r"(?<= )(?:clean|dry|tight|shut|open|flat|upright|still|loose|empty|running|\w{3,}[^e]ed)$"
_WAYS = r"next(?= to)|\w+wards(?<!towards)|(?:in|out)doors|(?:anti)?clockwise|upside|aside"
_MANNER = rf"\b(?:well|together|aloud|alone|{_WAYS}|{_ENDING})"
_VERBS = "|".join(each for each in (*_SENSES, *IMPLIED) if " " not in each)
_PARTICLE = f"(?:{'|'.join(sorted(_PARTICLES))})"
_NO_VERBS = f"(?:{'|'.join(_ROLES)}|{_DETERMINERS}|and|but|or|is|are|if|when|once|before|after|during|while|only)"
_BETWEEN = re.compile(
    rf"(?:[,;]? and then|[,;]? then|,? and|[,;]) (?=(?:{_ADVERBS} )?(?:(?!{_DETERMINERS} )\w+ (?:\w+ )?"
    rf"(?:{_DETERMINERS}|it|them)\b|(?:{_VERBS})\b))",
    re.I,
)
_CIRCUMSTANCE = re.compile(
    r"\b(?:until|before|after|while|when|if|unless|so|because|without|is|are|has|have)\b.*|\(.*?\)"
)
_OPENING = re.compile(r"^(?:if|when|once|before|after|while)\b[^,]*,\s*", re.I)


def lemmas(text: str) -> tuple[str, ...]:
    words = re.findall(r"\w+", re.sub(r"['’]s\b", "", text.lower()))
    return tuple(re.sub(r"(?<=[sxh])es$|(?<![su])s$", "", re.sub(r"ves$", "fs", each)) for each in words)


def head_of(name: str) -> str:
    return lemmas(re.split(r" (?:of|on|in|and) ", name)[0])[-1]


def is_order(sentence: str) -> bool:
    """It opens with a verb that we know, or with a word that takes an object at once."""
    opening = rf"(?:{_ADVERBS},? )?(?:(?:{_VERBS})\b|(?!{_NO_VERBS}\b)\w+(?<!ing)(?: {_PARTICLE})? {_DETERMINERS} )"
    return bool(re.match(opening, _OPENING.sub("", sentence), re.I))


def clauses(sentence: str) -> list[Clause]:
    pieces: list[str] = []
    for piece in re.split(f"({_BETWEEN.pattern})", _OPENING.sub("", sentence), flags=re.I):
        is_last_of_a_list = (
            pieces[-1:] == [" and "] and re.search(r", \w+$", pieces[-2]) and not re.match(rf"(?:{_VERBS})\b", piece)
        )
        pieces = [*pieces[:-2], f"{pieces[-2]} and {piece}"] if is_last_of_a_list else [*pieces, piece]
    return [found for each in pieces[::2] if (found := _clause(each))]


def _clause(text: str) -> Clause | None:
    plain = re.sub(
        rf"\b{_ADVERBS}\b", lambda m: m[0] if m[0] in _PARTICLES else "", _CIRCUMSTANCE.sub("", text.lower())
    )
    if not (
        words := re.findall(r"[\w'’-]+", re.sub(rf"{_MANNER}\b", "", re.sub(r",(?: and)? ", " and ", plain.strip())))
    ):
        return None
    verb, rest = words[0], words[1:]
    for at in (0, -1):
        if rest and rest[at] in _PARTICLES and (f"{verb} {rest[at]}" in _SENSES or verb not in _SENSES):
            verb += f" {rest.pop(at)}"
    rest = rest[1:] if verb in _LINKING and rest and rest[0] not in _ROLES else rest
    groups: list[tuple[Role, list[str]]] = [(Role.OBJECT, [])]
    for at, word in enumerate(rest):
        has_an_object = re.fullmatch(rf"{_DETERMINERS}|it|them", "".join(rest[at + 1 : at + 2]))
        is_a_purpose = at and rest[at - 1] == "to" and (has_an_object or verb in _ASKING)
        if word in _ROLES or word == "and":
            role, before = groups[-1]
            is_of_a_part = word == "of" and (not before or _is_no_whole(before[-1]))
            if is_of_a_part:
                before.clear()
            groups.append((role if word == "and" or is_of_a_part else Role[_ROLES[word]], []))
        elif is_a_purpose and verb != "use":
            break
        elif word == "your" and "".join(lemmas("".join(rest[at + 1 : at + 2]))) in BODY.split():
            groups.append((Role.ASIDE, []))
        elif not (is_a_purpose or word in _PARTICLES or re.fullmatch(_DETERMINERS, word)):
            groups[-1][1].append(word)
    phrases = [_phrase(role, own, text) for role, own in groups if own and not _is_a_state(own)]
    return Clause(text, verb, Sense[_SENSES.get(verb, "OTHER")], phrases)


def _is_no_whole(word: str) -> bool:
    return not set(lemmas(word)).isdisjoint(f"{UNSEEN} {PARTS} {_MEASURES}".split())


def _is_a_state(words: list[str]) -> bool:
    """As in "set it to closed"."""
    return len(words) == 1 and bool(re.fullmatch(r"\w{3,}[^e]ed|high|low|full|auto|manual|m(ax|in)imum", words[0]))


def _phrase(role: Role, words: list[str], text: str) -> Phrase:
    owners = [at for at, each in enumerate(words[:-1]) if each.endswith(("'s", "’s"))]
    if owners and "".join(lemmas(words[-1])) in f"{UNSEEN} {PARTS} {BODY}".split():
        words = [*words[: owners[0]], words[owners[0]][:-2]]
    if words[0] in _PRONOUNS or not (own := lemmas(name := " ".join(words))):
        return Phrase(role)
    capitals = {each.lower(): each for each in re.findall(r"\b[A-Z][A-Z\d]+\b", text)}
    return Phrase(role, " ".join(capitals.get(each, each) for each in name.split()), own, own[-1])
