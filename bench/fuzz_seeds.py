"""Valid documents to start from, and the words that each parser gives a meaning to."""

from typing import Any

GIFT = (
    "$CATEGORY: $course$/top/Tides\n\n// [tag:moon]\n::Cause::What pulls the sea? {\n=The Moon#Yes\n~%50%The Sun\n"
    "~Wind#No\n####Gravity does.\n}\n\nThe sea is flat. {F#Look again#Right}\n",
    "Приливов в сутки: {#2:0.5}\n\nRange in metres? {#=%100%1..3#Good =%50%4:1 ~#No}\n\nDescribe a tide. {}\n",
    "Match. {=spring -> large =neap -> small = -> none}\n\nA {=spring =king} tide is {~low =high}.\n",
    '[html]<p>H<sub>2</sub>O &amp; <a href="https://example.org">salt</a></p><ol type="a"><li>one</li></ol>'
    '<img src="data:image/png;base64,AAAA"><math><mfrac><mn>1</mn><mi>x</mi></mfrac></math>{~%50%a ~%50%b ~c}\n',
    "[markdown]Is **it** \\(\\frac{1}{2}\\) or $$x^2$$?\n| a | b |\n|---|---|\n| `1` | [2](u) | {=yes\\: 1\\=1 ~no}\n",
    "::Cloze:: It is {1:SHORTANSWER:=high#Yes~%50%up} at {2:NUMERICAL:=6:0.5} or {:MC:=noon~night}.\n",
)
GIFT_WORDS = (
    *("{", "}", "=", "~", "#", "####", "::", ":", "->", "..", "%", "%50%", "%-1e9%", "//", "/", "[tag:", "]", "\n\n"),
    *("\n$CATEGORY:", "[html]", "[markdown]", "[plain]", "\\(", "\\)", "\\[", "\\\\[", "\\]", "$$", "\\n", "[[1]]"),
    *("{T}", "{1:SA:", "<", ">", "<b>", "</b>", "<pre>", "<u>", "<sup>", "<td>", "<li>", "<!--", "<math>", "<img "),
    *("&#0;", "&#1;", "&#xD800;", "&#xFFFF;", "&", "*", "_", "`", "[", "![", "](", "|", "a", " ", "\n", "1,000"),
)
AIKEN = (
    "What pulls the sea?\nA. The Moon\nB. Wind\nC. Fish\nANSWER: A\n\nE. coli is\na) a germ\nb) a tide\nAnswer: a\n",
    "Какие бывают приливы?\nВыберите два.\nА) сизигийные\nБ) квадратурные\nВ) сухие\nи тёплые\nОтвет: А и Б\n",
)
AIKEN_WORDS = (
    "\nA. ",
    "\nB) ",
    "\n(c) ",
    "\nANSWER: ",
    "\nanswer b",
    "A",
    ", ",
    " and ",
    " и ",
    ".",
    " ",
    "\n",
    "[[1]]",
)
ROSTERS = (
    'Name,Email,Group\n"Côté, Anaïs",anais@example.org,7A\nBo Li,bo@example.org,7B\nCy,cy.example.org,7B\n',
    "Класс 7А, t@example.org\n\nФамилия;Имя;Почта;Parent email\nПетров;Иван;ivan@example.org;p@example.org\n",
    "Ann\tLee\tann@example.org\nBo\tLi\tBo Li <bo@example.org>\n# left\tx\tcy@example.org\n",
    'To: "Lee, Ann" <ann@example.org>; Bo (bo@example.org)\n1. mailto:cy@example.org, dee@example.org Dee\nnobody\n',
)
ROSTER_WORDS = (
    *("@", ",", ";", "\t", "|", '"', "\n", " ", ".", "<", ">", "(", "a", "a@", "x@example.org", "mailto:", "Email"),
    *("Name", "First name", "Surname", "Group", "mail", "sep=;\n", "#", "xn--", "@[127.0.0.1]", "@почта.рф", ", Jr"),
)
FORMULA_NAMES = {"v": 4.0, "mass": -2.5, "время": 0.0}
FORMULAS = ("mass * v^2 / 2", "-sqrt(v) × π + max(время, 1e1) − .5", "round(ln(v²) ÷ (1 + exp(-mass)))", "2^-3^e")
FORMULA_WORDS = (*"+-*/^(),.e²³π ", "**", "//", "v", "+v", "a0", "min(", "tan(", "floor(", "9^9^9", "lambda", "1e308")
PROTOCOL = """\
opening: {en: "Hi {name}.", ru: Привет.}
closing: >
  Bye.
stages:
  - key: ONE
    title: One
    question: 'What happened?'
    min_turns: 1
    max_turns: 2
    criteria:
      - {key: cause, description: It says why., cues: [because, so*], min_words: 3, fills: event, optional: yes}
    next:
      - {to: END, if_met: cause}
  - key: TWO
    title: Two
    question: "Why?"
    follow_ups: ["And then?"]
    max_turns: 1
"""
PROTOCOL_WORDS = (
    *("&a ", "*a", "<<: *a\n", "&a [*a, *a]", "!!binary ", "!x!", "!<%ff> ", "%YAML 1.", "%TAG ! ", "---\n", "...\n"),
    *("? ", ": ", "- ", "|", ">9", "#", "[", "]", "{", "}", ",", '"', "'", "\n", "  ", "END", "ONE", "{goal}", "\\"),
    *('"\\0"', '"\\ud800"', "\\0", "\\ud800", "\\U00110000", "\\UFFFFFFFF", "\\x", "[key]"),
)

_BOX = {"shape": "box", "size": [0.2, 0.2, 0.2], "at": [0, 0.1, 0]}
_PART = {"shape": "cylinder", "size": [0.1, 0.2, 0.1], "at": [0, 0.1, 0], "sides": 6, "repeat": [2, 0.1, 0, 0]}
_UUID = "00000000-0000-4000-8000-000000000000"

# Small, so that a proof is quick, yet with nearly every part of the format.
SCENE: dict[str, Any] = {
    "version": 1,
    "title": "Vault",
    "language": "en",
    "start": {"position": [1.5, 1.5]},
    "rooms": [
        {"id": "hall", "name": "Hall", "min": [0, 0], "max": [3, 3]},
        {"id": "vault", "name": "Vault", "min": [3, 0], "max": [5, 3], "colour": "#aabbcc"},
    ],
    "walls": [{"id": "screen", "from": [1, 2.5], "to": [2, 2.5]}],
    "doors": [{"id": "door", "name": "Door", "position": [3, 1.5], "state": "locked"}],
    "entities": [
        {
            "id": "key",
            "name": "Key",
            "transform": {"position": [0.5, 0, 0.5]},
            "primitives": [_PART],
            "body": {"isPortable": True},
            "interaction": {"use": [{"id": "turn", "label": "Turn"}]},
        },
        {
            "id": "bell",
            "name": "Bell",
            "transform": {"position": [4.5, 0, 0.5], "rotation": 90},
            "model": {"attachmentId": _UUID, "size": [0.3, 1, 0.3], "pageUrl": "https://example.org/bell"},
            "interaction": {"press": [{"id": "ring", "label": "Ring"}]},
            "socket": {"accepts": ["key"]},
            "state": {"values": [{"id": "still"}, {"id": "rung"}]},
        },
        {"id": "cup", "name": "Cup", "transform": {"position": [0, 1, 0], "parent": "bell"}, "primitives": [_BOX]},
        {"id": "mat", "name": "Mat", "transform": {"position": [4.4, 0, 2.4]}, "trigger": {"radius": 0.4}},
    ],
    "variables": [{"id": "tally", "max": 2}],
    "timers": [{"id": "alarm", "name": "Alarm", "seconds": 60, "isRunning": True}],
    "rules": [
        {
            "id": "count",
            "on": [{"type": "enter", "target": "mat"}],
            "then": [{"type": "set", "target": "tally", "to": 1}],
        }
    ],
    "steps": [
        {
            "id": "unlock",
            "title": "Unlock",
            "on": [{"type": "use", "thing": "key", "target": "door"}],
            "then": [{"type": "set", "target": "door", "to": "open"}],
        },
        {
            "id": "ring",
            "title": "Ring",
            "on": [{"type": "press", "target": "bell"}],
            "if": [{"type": "state", "target": "bell", "is": "still"}],
        },
    ],
    "mistakes": [{"id": "late", "title": "Late", "on": [{"type": "timer", "target": "alarm"}], "isCritical": True}],
    "success": {"passMark": 0.5},
}
SCENE_EXTRAS: tuple[tuple[str, Any], ...] = (
    *((flag, True) for flag in ("isArchway", "isOutdoors", "isOptional", "isHidden", "isPortable", "not")),
    *(("after", []), ("after", ["ring"]), ("parent", "hall.north"), ("parent", "screen"), ("scale", 20), ("width", 6)),
    ("if", [{"type": "inside", "target": "mat"}]),
    ("if", [{"type": "placed", "thing": "key", "target": "bell"}]),
    ("if", [{"type": "count", "target": "tally", "atLeast": 1}]),
    ("on", [{"type": "start"}]),
    ("on", [{"type": "change", "target": "tally"}]),
    ("then", [{"type": "start", "target": "alarm"}, {"type": "add", "target": "tally", "amount": 1}]),
    ("criteria", [{"id": "calm", "title": "Calm", "if": [{"type": "made", "target": "late", "not": True}]}]),
)
