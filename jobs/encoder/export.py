"""Turns a sentence-transformers model into int8 ONNX, once, so that serving it needs no torch."""

import shutil
import sys
from typing import Any

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from sentence_transformers import CrossEncoder, SentenceTransformer

from jobs.encoder.catalogue import EncoderModel, Manifest
from jobs.encoder.inference import Encoder

_QUESTION = "Where do we gather after an alarm?"
_PASSAGES = ["After an alarm, everyone gathers in the north car park.", "Basalt is a volcanic rock.", "Hello"]
MIN_COSINE = 0.95
MAX_LOGIT_DRIFT = 2.0


class _Embedding(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, model: Any, names: list[str]) -> None:
        super().__init__()
        self.model, self.names = model, names

    def forward(self, *inputs: Any) -> Any:
        pooled = self.model(dict(zip(self.names, inputs, strict=True)))["sentence_embedding"]
        return torch.nn.functional.normalize(pooled, dim=-1)


class _Reranking(_Embedding):
    def forward(self, *inputs: Any) -> Any:
        return self.model.model(**dict(zip(self.names, inputs, strict=True))).logits[:, 0]


def export(spec: EncoderModel) -> None:
    """Fill the model's folder, and fail unless the result agrees with the original."""
    is_embedder, folder = spec.job == "embed", spec.folder
    load = SentenceTransformer if is_embedder else CrossEncoder
    model = load(spec.name, revision=spec.revision, device="cpu", cache_folder=str(spec.downloads))
    sample = model.tokenizer(_PASSAGES, padding=True, return_tensors="pt")
    names = list(sample)
    graph = (_Embedding if is_embedder else _Reranking)(model, names).eval()

    full = folder / "full" / "model.onnx"
    full.parent.mkdir(parents=True)
    axes = {name: {0: "batch", 1: "tokens"} for name in names} | {"output": {0: "batch"}}
    with torch.no_grad():
        torch.onnx.export(
            graph,
            tuple(sample.values()),
            str(full),
            input_names=names,
            output_names=["output"],
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    # Seven-bit weights cannot overflow on processors without VNNI, so every machine scores alike.
    quantize_dynamic(full, folder / "model.onnx", weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
    shutil.rmtree(full.parent)
    model.tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    prefixes = {role: prefix for role, prefix in model.prompts.items() if prefix} if is_embedder else {}
    manifest = Manifest(max_tokens=min(model.max_seq_length, 512), prefixes=prefixes)
    (folder / "manifest.json").write_text(manifest.model_dump_json())

    if not _agrees(model, Encoder(folder), is_embedder):
        sys.exit(f"{spec.name} gives other results once it is compressed, so it can't be used. Choose another model.")


def _agrees(original: Any, exported: Encoder, is_embedder: bool) -> bool:
    if is_embedder:
        expected = original.encode(_PASSAGES, normalize_embeddings=True)
        return bool((expected * [exported.run(text)[0] for text in _PASSAGES]).sum(axis=1).min() > MIN_COSINE)
    pairs = [(_QUESTION, passage) for passage in _PASSAGES]
    expected = original.predict(pairs, activation_fn=torch.nn.Identity())
    return bool(np.abs(expected - [exported.run(pair)[0] for pair in pairs]).max() < MAX_LOGIT_DRIFT)
