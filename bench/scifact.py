"""SciFact in BEIR's layout, and the measure that is reported on it."""

import csv
import html
import json
import math
import statistics
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

ABSTRACTS_A_FILE = 500


@dataclass(frozen=True)
class SciFact:
    abstracts: dict[str, tuple[str, str]]  # title and text, by id
    queries: dict[str, str]
    relevant: dict[str, set[str]]

    @classmethod
    def read(cls, folder: Path) -> Self:
        def rows(name: str) -> list[dict[str, str]]:
            with (folder / name).open(encoding="utf-8") as lines:
                return [json.loads(line) for line in lines]

        relevant = defaultdict(set)
        with (folder / "qrels" / "test.tsv").open(encoding="utf-8") as table:
            for row in csv.DictReader(table, delimiter="\t"):
                if int(row["score"]):
                    relevant[row["query-id"]].add(row["corpus-id"])
        abstracts = {row["_id"]: (row["title"], row["text"]) for row in rows("corpus.jsonl")}
        queries = {row["_id"]: row["text"] for row in rows("queries.jsonl") if row["_id"] in relevant}
        return cls(abstracts, queries, dict(relevant))

    def files(self) -> list[tuple[list[str], bytes]]:
        """Markdown with a section for each abstract, and the ids of those in order."""
        ids, files = list(self.abstracts), []
        for start in range(0, len(ids), ABSTRACTS_A_FILE):
            own = ids[start : start + ABSTRACTS_A_FILE]
            sections = ("## {}\n\n{}".format(*map(_plain, self.abstracts[each])) for each in own)
            files.append((own, "\n\n".join(["# Abstracts", *sections]).encode()))
        return files

    def gains(self, rankings: Mapping[str, Sequence[str]]) -> list[float]:
        """nDCG@10 for each query. An abstract counts where it first appears."""
        gains = []
        for query, relevant in self.relevant.items():
            top = list(dict.fromkeys(rankings[query]))[:10]
            ideal = sum(1 / math.log2(rank + 2) for rank in range(min(len(relevant), 10)))
            gains.append(sum(1 / math.log2(rank + 2) for rank, each in enumerate(top) if each in relevant) / ideal)
        return gains

    def ndcg(self, rankings: Mapping[str, Sequence[str]]) -> float:
        return statistics.mean(self.gains(rankings))


def _plain(text: str) -> str:
    """So that Markdown takes none of it for formatting."""
    line = html.escape(" ".join(text.split()), quote=False)
    return "".join(f"\\{letter}" if letter in "\\`*_[]#|$" else letter for letter in line)
