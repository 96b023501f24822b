"""LlamaIndex's side of bench/ingestion.py, run in a process of its own. Each line read is a PDF's path.

Its imports and model are loaded before the clock starts, and its index stays in memory.
"""

import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from llama_index.core import SimpleDirectoryReader, VectorStoreIndex
from llama_index.core.embeddings import BaseEmbedding
from llama_index.core.node_parser import SentenceSplitter
from llama_index.embeddings.huggingface import HuggingFaceEmbedding
from transformers import AutoTokenizer

from jobs.encoder.inference import Encoder


def our_export(folder: Path) -> Any:
    encoder, pool = Encoder(folder), ThreadPoolExecutor(os.cpu_count())
    prefixes = encoder.manifest.prefixes

    class Exported(BaseEmbedding):  # type: ignore[misc]
        def _get_text_embedding(self, text: str) -> Any:
            return encoder.run(prefixes.get("document", "") + text)[0]

        def _get_text_embeddings(self, texts: list[str]) -> Any:
            return list(pool.map(self._get_text_embedding, texts))

        def _get_query_embedding(self, query: str) -> Any:
            return encoder.run(prefixes.get("query", "") + query)[0]

        async def _aget_query_embedding(self, query: str) -> Any:
            return self._get_query_embedding(query)

    return Exported(embed_batch_size=64)


def main(model: str, exported: str, chunk_size: str) -> None:
    embedders = {"original": HuggingFaceEmbedding(model, embed_batch_size=32), "int8": our_export(Path(exported))}
    tokens = partial(AutoTokenizer.from_pretrained(model).encode, add_special_tokens=False, verbose=False)
    splitter = SentenceSplitter(chunk_size=int(chunk_size), chunk_overlap=0, tokenizer=tokens, include_metadata=False)
    for embedder in embedders.values():
        embedder.get_text_embedding("warm")
    for line in sys.stdin:
        results = {}
        for name, embedder in embedders.items():
            began = time.monotonic()
            pages = SimpleDirectoryReader(input_files=[line.strip()]).load_data()
            for page in pages:
                page.metadata = {}  # or the file's path would be embedded with every chunk
            chunks = splitter.get_nodes_from_documents(pages)
            VectorStoreIndex(chunks, embed_model=embedder).as_retriever().retrieve("first search")
            results[name] = [time.monotonic() - began, len(chunks)]
        print(json.dumps(results), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
