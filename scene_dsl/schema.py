"""The JSON Schema of a scene, version 1. docs/scene-format.md explains it."""

from typing import Any

Json = dict[str, Any]

MAX_ENTITIES = 300
MAX_STEPS = 100
MAX_SECONDS = 2 * 3600  # of a timer, and of an attempt
FARTHEST = 100  # metres from the origin

FLOORS = ("carpet", "concrete", "grass", "paving", "tile", "vinyl", "wood")
EFFECTS = ("alarm", "fire", "glow", "smoke", "sparks", "spray", "steam", "water")
DOOR_STATES = ("closed", "open", "locked")
TIMER_STATES = ("idle", "running", "expired")
SIDES = ("north", "south", "west", "east")


def _object(required: str = "", /, **properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": required.split(), "additionalProperties": False}


def _list(item: Json, most: int, least: int = 0) -> Json:
    return {"type": "array", "items": item, "minItems": least, "maxItems": most}


def _text(longest: int) -> Json:
    return {"type": "string", "minLength": 1, "maxLength": longest}


def _number(least: float, most: float, kind: str = "number") -> Json:
    return {"type": kind, "minimum": least, "maximum": most}


def _one_of(*values: str) -> Json:
    return {"enum": list(values)}


def _ref(name: str) -> Json:
    return {"$ref": f"#/$defs/{name}"}


def _by_type(**variants: Json) -> Json:
    """Chained rather than `oneOf`, so that an error names the field that is wrong."""
    chain: Json = {}
    for name, variant in reversed(variants.items()):
        own = variant | {"properties": {"type": {"const": name}} | variant["properties"]}
        chain = {"if": {"properties": {"type": {"const": name}}, "required": ["type"]}, "then": own, "else": chain}
    return {"type": "object", "required": ["type"], "properties": {"type": _one_of(*variants)}} | chain


def _pattern(pattern: str, longest: int) -> Json:
    return {"type": "string", "pattern": f"^{pattern}$(?!\\n)", "maxLength": longest}


_ID = _pattern("[A-Za-z0-9][A-Za-z0-9_-]*", 60)
_UUID = _pattern("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", 36)
_COLOUR = _pattern("#[0-9a-fA-F]{6}", 7)
_URL = _pattern("https?://\\S+", 500)
_FLAG = {"type": "boolean"}
_NAME, _LINE, _PARAGRAPH = _text(80), _text(200), _text(1000)
_PLACE = _number(-FARTHEST, FARTHEST)
_POINT, _POSITION, _SIZE = _list(_PLACE, 2, 2), _list(_PLACE, 3, 3), _list(_number(0.001, 40), 3, 3)
_ANGLE, _COUNT = _number(-360, 360), _number(-1000, 1000, "integer")
_TARGET = _object("target", target=_ID)
_VERBS = _list(_object("id label", id=_ID, label=_NAME), 12, 1)
_EVENTS, _CONDITIONS, _ACTIONS = _list(_ref("event"), 20, 1), _list(_ref("condition"), 20), _list(_ref("action"), 20)
_CITATIONS = _list(_object(citationId=_UUID, quote=_PARAGRAPH) | {"minProperties": 1}, 5)
_INTERACTION = _object(look=_PARAGRAPH, select=_NAME, press=_VERBS, use=_VERBS, range=_number(0.5, 6))

PART = _object(
    "shape size at",
    shape=_one_of("box", "cylinder", "sphere", "dome", "capsule", "ring"),
    size=_SIZE,
    at=_POSITION,
    turn=_list(_ANGLE, 3, 3),
    colour=_COLOUR,
    finish=_one_of("matte", "gloss", "metal", "glass", "glow"),
    taper=_number(0, 100),
    round=_number(0, 1),
    arc=_number(1, 360),
    sides=_number(3, 48, "integer"),
    mirror=_one_of("x", "z", "xz"),
    repeat={"type": "array", "prefixItems": [_number(1, 50, "integer")], "items": _PLACE, "minItems": 4, "maxItems": 4},
)
_EVENT = _by_type(
    press=_object("target", target=_ID, verb=_ID),
    use=_object("thing target", thing=_ID, target=_ID, verb=_ID),
    place=_object("thing target", thing=_ID, target=_ID),
    **dict.fromkeys(("pick", "drop", "look", "select", "enter", "leave", "open", "close"), _TARGET),
    **dict.fromkeys(("timer", "step", "change"), _TARGET),
    start=_object(),
)
_CONDITION = _by_type(
    state=_object("target is", target=_ID, **{"is": _ID, "not": _FLAG}),
    **dict.fromkeys(("done", "made", "holding", "inside"), _object("target", target=_ID, **{"not": _FLAG})),
    placed=_object("thing target", thing=_ID, target=_ID, **{"not": _FLAG}),
    count=_object("target", target=_ID, atLeast=_COUNT, atMost=_COUNT, **{"not": _FLAG}),
)
_ACTION = _by_type(
    set=_object("target to", target=_ID, to={"anyOf": [_ID, _COUNT]}),
    add=_object("target amount", target=_ID, amount=_COUNT),
    start=_TARGET,
    stop=_TARGET,
    say=_object("text", text=_PARAGRAPH),
    show=_object("target effect", target=_ID, effect=_one_of(*EFFECTS)),
)
_LOOK = _object("id", id=_ID, label=_NAME, colour=_COLOUR, effect=_one_of(*EFFECTS), isHidden=_FLAG)
_ENTITY = _object(
    "id name transform",
    id=_ID,
    name=_NAME,
    transform=_object("position", position=_POSITION, rotation=_ANGLE, scale=_number(0.05, 20), parent=_text(70)),
    prop=_object("type", type=_ID, colour=_COLOUR),
    model=_object(
        "attachmentId size",
        attachmentId=_UUID,
        size=_SIZE,
        triangles=_number(0, 10**9, "integer"),
        credit=_LINE,
        pageUrl=_URL,
        licenceUrl=_URL,
    ),
    primitives=_list(_ref("part"), 60, 1),
    body=_object(isSolid=_FLAG, isPortable=_FLAG),
    trigger=_object(size=_list(_number(0.4, 40), 2, 2), radius=_number(0.3, 20))
    | {"minProperties": 1, "maxProperties": 1},
    interaction=_INTERACTION,
    socket=_object("accepts", accepts=_list(_ID, 40, 1), at=_POSITION, capacity=_number(1, 40, "integer")),
    state=_object("values", values=_list(_LOOK, 12, 1)),
    label=_object(text=_NAME),
)
_ROOM = _object(
    "id name min max",
    id=_ID,
    name=_NAME,
    min=_POINT,
    max=_POINT,
    height=_number(2.2, 12),
    floor=_one_of(*FLOORS),
    colour=_COLOUR,
    isOutdoors=_FLAG,
)
_DOOR = _object(
    "id name position",
    id=_ID,
    name=_NAME,
    position=_POINT,
    width=_number(0.8, 6),
    state=_one_of(*DOOR_STATES),
    isArchway=_FLAG,
    colour=_COLOUR,
    interaction=_object(look=_PARAGRAPH, select=_NAME, press=_VERBS),
)
_HANDLER = {"id": _ID, "on": _EVENTS, "if": _CONDITIONS, "then": _ACTIONS}
_STEP = _object(
    "id title",
    **_HANDLER,
    title=_LINE,
    hint=_PARAGRAPH,
    after=_list(_ID, MAX_STEPS),
    isOptional=_FLAG,
    citations=_CITATIONS,
)
_MISTAKE = _object(
    "id title",
    **_HANDLER,
    title=_LINE,
    explanation=_PARAGRAPH,
    isCritical=_FLAG,
    penalty=_number(0, 1),
    citations=_CITATIONS,
)
_CRITERION = _object(
    "id title if",
    id=_ID,
    title=_LINE,
    weight=_number(0.01, 1000),
    isRequired=_FLAG,
    **{"if": _list(_ref("condition"), MAX_STEPS, 1)},
)

SCHEMA: Json = (
    {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Coursewright scene"}
    | _object(
        "version title start rooms entities steps",
        version={"const": 1},
        title=_LINE,
        briefing=_PARAGRAPH,
        omissions=_list(_PARAGRAPH, MAX_STEPS),
        language=_pattern("[a-z]{2,3}(-[A-Za-z0-9]+)*", 20),
        isGraded=_FLAG,
        allowsPractice=_FLAG,
        maxAttempts=_number(1, 100, "integer"),
        start=_object("position", position=_POINT, facing=_ANGLE),
        rooms=_list(_ROOM, 12, 1),
        walls=_list(
            _object("id from to", id=_ID, to=_POINT, height=_number(0.5, 12), colour=_COLOUR, **{"from": _POINT}), 40
        ),
        doors=_list(_DOOR, 24),
        entities=_list(_ENTITY, MAX_ENTITIES),
        variables=_list(_object("id", id=_ID, initial=_COUNT, min=_COUNT, max=_COUNT), 40),
        timers=_list(
            _object(
                "id name seconds", id=_ID, name=_NAME, seconds=_number(1, MAX_SECONDS), isRunning=_FLAG, isShown=_FLAG
            ),
            12,
        ),
        rules=_list(_object("id on then", **_HANDLER), 200),
        steps=_list(_STEP, MAX_STEPS, 1),
        mistakes=_list(_MISTAKE, 100),
        success=_object(passMark=_number(0, 1), outOfOrderPenalty=_number(0, 1), criteria=_list(_CRITERION, 50)),
    )
    | {"$defs": {"event": _EVENT, "condition": _CONDITION, "action": _ACTION, "part": PART}}
)

_WHEN = {"at": _number(0, MAX_SECONDS)}
_GOING = _object(to=_POINT, target=_ID, within=_number(0.5, 8), **_WHEN) | {
    "anyOf": [{"required": ["to"]}, {"required": ["target"]}]
}
PLAYER_ACTIONS: dict[str, Json] = {
    "walk": _GOING,
    "teleport": _GOING,
    **dict.fromkeys(("look", "select", "pick", "place", "open", "close"), _object("target", target=_ID, **_WHEN)),
    **dict.fromkeys(("press", "use"), _object("target", target=_ID, verb=_ID, **_WHEN)),
    "drop": _object(**_WHEN),
    "wait": _object(seconds=_number(0, MAX_SECONDS), **_WHEN),
}
