"""XQuAD's articles as materials, and its questions and answers as claims about them."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]+)*")
_NUMBER = re.compile(r"\b\d[\d,]*\b")
_AUXILIARY = re.compile(r"\b(is|was|are|were|has|have|had|can|could|will|would)\b")
_NOT_A_SUBJECT = re.compile(r"\b(?:did|does|do|who|what|which|where|when|how)\b|\b(?:of|in|to|for|as|by|with|from|on)$")


@dataclass(frozen=True)
class Claim:
    kind: str  # "true", or how it was corrupted
    text: str


def articles(path: Path) -> list[Any]:
    return list(json.loads(path.read_bytes())["data"])


def sample_questions(chosen: list[Any], count: int) -> list[tuple[str, str]]:
    """Different ones, each with its answer."""
    pairs = {qa["question"]: qa["answers"][0]["text"] for a in chosen for part in a["paragraphs"] for qa in part["qas"]}
    return random.Random(0).sample(sorted(pairs.items()), count)


def as_markdown(article: Any) -> bytes:
    paragraphs = (each["context"].replace("\ufeff", "") for each in article["paragraphs"])
    return "\n\n".join([f"# {article['title'].replace('_', ' ')}", *paragraphs]).encode()


def claims_about(article: Any) -> Iterator[Claim]:
    """A question and its answer make a true claim in another person's words. Rules then corrupt it.

    A wrong number or name is taken from the same paragraph where possible, which is the hardest kind to see.
    """
    draw = random.Random(article["title"])
    for paragraph in article["paragraphs"]:
        context = paragraph["context"].replace("\ufeff", "")
        for pair in paragraph["qas"]:
            answer = pair["answers"][0]["text"].strip(" .")
            if not (claim := _declarative(pair["question"], answer)):
                continue
            yield Claim("true", claim)
            if number := _NUMBER.search(answer):
                others = sorted({n for n in _NUMBER.findall(context) if n not in claim}) or [f"{number[0]}0"]
                yield Claim("changed number", claim.replace(number[0], draw.choice(others), 1))
            elif _NAME.fullmatch(f"a {answer}", 2) and (
                others := sorted({n for n in _NAME.findall(context) if not set(n.split()) & set(claim.split())})
            ):
                yield Claim("swapped name", claim.replace(answer, draw.choice(others), 1))
            if _AUXILIARY.search(claim) and not re.search(r"\b(?:not|no|never)\b|n't", claim):
                yield Claim("negation", _AUXILIARY.sub(r"\1 not", claim, count=1))


def _declarative(question: str, answer: str) -> str | None:
    """Only for the forms of question that turn into a sentence without moving a verb."""
    forms = (
        (r"(?:Who|What) (is|was|are|were) ((?:the|an?|one) .+)", "{1} {0} {answer}"),
        (r"Who (\w+ed .+|(?:led|won|had|has|wrote|made|sang|took|gave) .+)", "{answer} {0}"),
        (r"How many (\w+(?: \w+)? (?:are|were|\w+ed) .+)", "{answer} {0}"),
        (
            r"(?:When|In (?:what|which) year|What year) (was|were) (.+) (\w+ed|built|born|held)",
            "{1} {0} {2} in {answer}",
        ),
    )
    for pattern, form in forms:
        found = re.fullmatch(pattern, " ".join(question.split()).rstrip("? "))
        if found and not any(map(_NOT_A_SUBJECT.search, found.groups())):
            sentence = form.format(*found.groups(), answer=answer)
            return f"{sentence[0].upper()}{sentence[1:]}."
    return None
