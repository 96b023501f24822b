"""Bringing a stale block up to date with the new editions of what it quotes."""

import copy
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any
from uuid import UUID

from domain.blocks import kinds, references, rich_text
from domain.blocks.kinds import BlockKind, Document
from domain.blocks.rich_text import Node
from domain.citations.entities import Citation
from domain.core.work import UnitOfWork
from domain.curriculum import contents, draft, editing, questions, scenes
from domain.curriculum.contents import Sourced
from domain.curriculum.entities import Block

_CONTAINERS = ("listItem", "bulletList", "orderedList", "blockquote", "table")


@dataclass(frozen=True)
class SourceChange:
    before: Citation | None  # None if its material has been deleted for good
    after: Citation | None  # None if the passage has gone


def changes_in(sourced: Sourced) -> dict[str, SourceChange]:
    """By the id of the citation in the block."""
    known = {each.citation.id: each for each in sourced.sources}
    changes = {}
    for citation_id in sourced.block.citation_ids:
        if (source := known.get(citation_id)) is None:
            changes[str(citation_id)] = SourceChange(None, None)
        elif not source.is_sound:
            after = None if source.material.archived_at else source.successor
            changes[str(citation_id)] = SourceChange(source.citation, after)
    return changes


def proposed(sourced: Sourced, *, keeps_text: bool = False) -> Document:
    """The words behind each changed citation follow the source, or go if it has."""
    changes, document = changes_in(sourced), copy.deepcopy(sourced.block.document)
    if sourced.block.kind is BlockKind.TEXT:
        document = rich_text.document(*_refreshed(document["content"], changes, keeps_text))
    elif sourced.block.kind is BlockKind.QUIZ:
        outdated = () if keeps_text else _outdated_entries(sourced)
        document["entries"] = [each for each in document["entries"] if each not in outdated]
    elif sourced.block.kind is BlockKind.WIDGET:
        document = _uncited(document, {old for old, change in changes.items() if change.after is None})
    elif sourced.block.kind is BlockKind.SCENE:
        document = scenes.requoted(document, {old: change.after for old, change in changes.items()})
    elif (change := changes.get(document.get(references.CITATION, ""))) and change.after is None:
        del document[references.CITATION]
    return dict(references.repointed(document, {old: str(c.after.id) for old, c in changes.items() if c.after}))


async def refresh(work: UnitOfWork, block_id: UUID, revision: int, *, keeps_text: bool) -> Block:
    course, block = await draft.to_change(work, Block, block_id, revision)
    [sourced] = await contents.with_sources(work, course.id, [block])
    if sourced.is_stale and block.kind is BlockKind.QUIZ and keeps_text:
        await questions.vouch_for(work, course, [UUID(each["questionId"]) for each in _outdated_entries(sourced)])
    elif sourced.is_stale:
        keeps_text |= block.kind in (BlockKind.WIDGET, BlockKind.SCENE)  # no rule can reword one
        block.is_unverified |= keeps_text and any(each.after is None for each in changes_in(sourced).values())
        await editing.write(work, block, kinds.checked(block.kind, proposed(sourced, keeps_text=keeps_text)))
    return block


def _outdated_entries(sourced: Sourced) -> list[Document]:
    """A question whose source has changed may have the wrong key, so the proposal is to take it out."""
    changed = set(map(UUID, changes_in(sourced)))
    entries = sourced.block.document["entries"]
    return [each for each in entries if changed.intersection(references.ids_in(each, references.CITATION))]


def _uncited(value: Any, gone: set[str]) -> Any:
    if isinstance(value, dict):
        return {k: _uncited(each, gone) for k, each in value.items() if k != references.CITATION or each not in gone}
    return [_uncited(each, gone) for each in value] if isinstance(value, list) else value


def _refreshed(nodes: list[Node], changes: Mapping[str, SourceChange], keeps_text: bool) -> Iterator[Node]:
    for at, node in enumerate(nodes):
        cited = [changes[str(each)] for each in references.ids_in(node, references.CITATION) if str(each) in changes]
        if node["type"] == "codeBlock" and not keeps_text and (change := _change_to_code(nodes[at + 1 :], changes)):
            if change.after:
                yield node | {"content": [rich_text.text(change.after.quote)]}
        elif not cited:
            yield node
        elif node["type"] in ("paragraph", "heading"):
            if content := list(_refreshed_line(node["content"], changes, keeps_text)):
                yield node | {"content": content}
        elif node["type"] == "tableRow" and not keeps_text and (cells := _cells(cited[0])) is not None:
            if cells:
                yield _refilled(node, cells)
        elif content := list(_refreshed(node["content"], changes, keeps_text)):
            if node["type"] == "listItem" and content[0]["type"] != "paragraph":
                content.insert(0, rich_text.node("paragraph"))
            yield node | {"content": content}
        elif node["type"] not in _CONTAINERS:
            yield node | {"content": [rich_text.node("paragraph")]}


def _refreshed_line(line: list[Node], changes: Mapping[str, SourceChange], keeps_text: bool) -> Iterator[Node]:
    run: list[Node] = []
    for node in line:
        if node["type"] != "citation":
            run.append(node)
            continue
        change = changes.get(node["attrs"][references.CITATION])
        if change is None or keeps_text or (not run and change.after):
            yield from run
        elif change.after:
            yield from _reworded(run, change.before.quote if change.before else "", change.after.quote)
        if change is None or change.after:
            yield node
        run = []
    yield from run


def _reworded(run: list[Node], before: str, after: str) -> list[Node]:
    """Where the changed words stand in the author's own wording, only they are replaced. Else the source speaks."""
    old, new, patched = before.split(), after.split(), copy.deepcopy(run)
    for tag, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag != "equal" and not any(_patch(patched, old, (a, b), new[c:d], margin) for margin in (2, 1, 0)):
            lead = " " * rich_text.plain_text(run[0]).startswith(" ")
            return [rich_text.text(lead + " ".join(new))]
    return [node for node in patched if node.get("text") != ""]


def _patch(run: list[Node], old: list[str], span: tuple[int, int], words: list[str], margin: int) -> bool:
    left, right = old[max(0, span[0] - margin) : span[0]], old[span[1] : span[1] + margin]
    sought, put = " ".join((*left, *old[slice(*span)], *right)), " ".join((*left, *words, *right))
    holders = [node for node in run if sought and sought in node.get("text", "")]
    if len(holders) != 1 or holders[0]["text"].count(sought) != 1 or f" {sought} " not in f" {holders[0]['text']} ":
        return False
    holders[0]["text"] = holders[0]["text"].replace(sought, put)
    return True


def _change_to_code(following: list[Node], changes: Mapping[str, SourceChange]) -> SourceChange | None:
    """Code holds no citation itself. One that stands alone after it does."""
    line = following[0].get("content", []) if following else []
    return changes.get(line[0]["attrs"][references.CITATION]) if line and line[0]["type"] == "citation" else None


def _cells(change: SourceChange) -> list[tuple[str, str]] | None:
    """The cells of a quoted row, before and after. Empty if the row has gone, and None if they don't pair up."""
    if change.after is None:
        return []
    old, new = (change.before.quote if change.before else "").split(" | "), change.after.quote.split(" | ")
    return list(zip(old, new, strict=True)) if len(old) == len(new) > 1 else None


def _refilled(row: Node, cells: list[tuple[str, str]]) -> Node:
    pending = list(cells)
    for node in (node for line in rich_text.passages(row) for node in line.get("content", ()) if "text" in node):
        if at := next((n for n, (old, _) in enumerate(pending, start=1) if old.endswith(node["text"])), 0):
            (old, new), pending = pending[at - 1], pending[at:]
            node["text"] = new.removeprefix(old.removesuffix(node["text"])) or " "
    return row
