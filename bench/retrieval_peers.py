"""The peers' side of bench/retrieval.py, in a process of its own. Writes each system's rankings as JSON."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import bm25s
import Stemmer
from llama_index.core import VectorStoreIndex
from llama_index.core.llms import MockLLM
from llama_index.core.retrievers import QueryFusionRetriever
from llama_index.core.schema import TextNode
from llama_index.retrievers.bm25 import BM25Retriever

from bench.llamaindex_peer import our_export
from bench.scifact import SciFact
from jobs.encoder.inference import Encoder

DEPTH, RERANKED = 50, 16

Rankings = dict[str, list[str]]


def with_bm25s(texts: dict[str, str], queries: dict[str, str]) -> Rankings:
    options = {"stopwords": "en", "stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    index, ids = bm25s.BM25(), list(texts)
    index.index(bm25s.tokenize(list(texts.values()), **options), show_progress=False)
    found, _ = index.retrieve(bm25s.tokenize(list(queries.values()), **options), k=10, show_progress=False)
    return {query: [ids[at] for at in row] for query, row in zip(queries, found, strict=True)}


def with_llamaindex(texts: dict[str, str], queries: dict[str, str], embedder: Path) -> Rankings:
    """An abstract is one node, as it would be with the default splitter."""
    nodes = [TextNode(id_=name, text=text) for name, text in texts.items()]
    by_meaning = VectorStoreIndex(nodes, embed_model=our_export(embedder)).as_retriever(similarity_top_k=DEPTH)
    by_words = BM25Retriever.from_defaults(nodes=nodes, similarity_top_k=DEPTH)
    options = {"mode": "reciprocal_rerank", "num_queries": 1, "use_async": False, "similarity_top_k": RERANKED}
    fused = QueryFusionRetriever([by_meaning, by_words], llm=MockLLM(), **options)  # with one query, no LLM is asked
    return {name: [found.node_id for found in fused.retrieve(query)] for name, query in queries.items()}


def reranked(rankings: Rankings, texts: dict[str, str], queries: dict[str, str], folder: Path) -> Rankings:
    reranker = Encoder(folder)

    def order(query: str) -> list[str]:
        return sorted(rankings[query], key=lambda each: -reranker.run((queries[query], texts[each]))[0])

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(queries, pool.map(order, queries), strict=True))


def main(data: Path, embedder: Path, reranker: Path, output: Path) -> None:
    scifact = SciFact.read(data)
    texts = {name: f"{title} {text}" for name, (title, text) in scifact.abstracts.items()}
    hybrid = with_llamaindex(texts, scifact.queries, embedder)
    results = {
        "bm25s": with_bm25s(texts, scifact.queries),
        "LlamaIndex hybrid": hybrid,
        "LlamaIndex hybrid, reranked": reranked(hybrid, texts, scifact.queries, reranker),
    }
    output.write_text(json.dumps(results))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
