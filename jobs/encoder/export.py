"""Turns a model into int8 ONNX, once, so that serving it needs no torch."""

import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.quantization.matmul_nbits_quantizer import DefaultWeightOnlyQuantConfig, MatMulNBitsQuantizer
from sentence_transformers import CrossEncoder, SentenceTransformer
from transformers import AutoModelForQuestionAnswering, AutoModelForSequenceClassification, AutoTokenizer

from jobs.encoder.catalogue import EncoderModel, Manifest
from jobs.encoder.inference import Encoder, Input

_PASSAGES = ["After an alarm, everyone gathers in the north car park.", "Basalt is a volcanic rock.", "Hello"]
_ASKED = [("Where do we gather after an alarm?", passage) for passage in _PASSAGES]
_STATED = [(passage, "People meet in a car park.") for passage in _PASSAGES]
MAX_TOKENS = 512


class _Graph(torch.nn.Module):  # type: ignore[misc]
    """A model with one output, and how far that may move when the model is compressed."""

    samples: list[Any]
    max_drift: float

    def __init__(self, model: Any, tokenizer: Any, manifest: Manifest) -> None:
        super().__init__()
        self.model, self.tokenizer, self.manifest = model.float(), tokenizer, manifest
        self.names = list(tokenizer(""))

    def forward(self, *inputs: Any) -> Any:
        return self.output(dict(zip(self.names, inputs, strict=True)))

    def tensors(self, item: Input) -> tuple[Any, ...]:
        return tuple(self.tokenizer(*([item] if isinstance(item, str) else item), return_tensors="pt").values())

    def drift(self, difference: Any) -> float:
        return float(np.abs(difference).mean())

    def compress(self, full: Path, target: Path) -> None:
        # Seven-bit weights cannot overflow on processors without VNNI, so every machine scores alike.
        quantize_dynamic(full, target, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)


class _Embedding(_Graph):
    samples, max_drift = _PASSAGES, 0.32  # a cosine of 0.95

    def __init__(self, spec: EncoderModel) -> None:
        model = SentenceTransformer(spec.name, revision=spec.revision, device="cpu", cache_folder=str(spec.downloads))
        prefixes = {role: prefix for role, prefix in model.prompts.items() if prefix} or spec.unstated_prefixes
        manifest = Manifest(max_tokens=min(model.max_seq_length, MAX_TOKENS), prefixes=prefixes)
        super().__init__(model, model.tokenizer, manifest)

    def output(self, inputs: dict[str, Any]) -> Any:
        return torch.nn.functional.normalize(self.model(inputs)["sentence_embedding"], dim=-1)

    def drift(self, difference: Any) -> float:
        return float(np.linalg.norm(difference))


class _Reranking(_Graph):
    samples, max_drift = _ASKED, 2.0

    def __init__(self, spec: EncoderModel) -> None:
        model = CrossEncoder(spec.name, revision=spec.revision, device="cpu", cache_folder=str(spec.downloads))
        super().__init__(model.model, model.tokenizer, Manifest(max_tokens=min(model.max_seq_length, MAX_TOKENS)))

    def output(self, inputs: dict[str, Any]) -> Any:
        return self.model(**inputs).logits[:, 0]


class _Reading(_Graph):
    samples, max_drift = _ASKED, 1.0

    def __init__(self, spec: EncoderModel) -> None:
        super().__init__(*_pretrained(AutoModelForQuestionAnswering, spec))

    def output(self, inputs: dict[str, Any]) -> Any:
        found = self.model(**inputs)
        return torch.stack([found.start_logits, found.end_logits], dim=-1)


class _Entailment(_Graph):
    samples, max_drift = _STATED, 0.1

    def __init__(self, spec: EncoderModel) -> None:
        super().__init__(*_pretrained(AutoModelForSequenceClassification, spec))
        labels = {name.lower(): number for number, name in self.model.config.id2label.items()}
        if "entailment" not in labels:
            sys.exit(f"{spec.name} has no label named entailment, so it can't check claims. Choose another model.")
        self.label = labels["entailment"]

    def output(self, inputs: dict[str, Any]) -> Any:
        return self.model(**inputs).logits.softmax(dim=-1)[:, self.label]

    def compress(self, full: Path, target: Path) -> None:
        """DeBERTa has a few huge activations. Scaled as one tensor, it calls contradictions entailed."""
        in_blocks = DefaultWeightOnlyQuantConfig(block_size=32, is_symmetric=True, accuracy_level=4, bits=8)
        quantizer = MatMulNBitsQuantizer(onnx.load(full), algo_config=in_blocks)
        quantizer.process()
        quantizer.model.save_model_to_file(str(full))
        del quantizer
        options = {"DefaultTensorType": onnx.TensorProto.FLOAT}
        quantize_dynamic(full, target, op_types_to_quantize=["Gather"], extra_options=options)


def _pretrained(kind: Any, spec: EncoderModel) -> tuple[Any, Any, Manifest]:
    place = {"revision": spec.revision, "cache_dir": spec.downloads}
    tokenizer = AutoTokenizer.from_pretrained(spec.name, **place)
    manifest = Manifest(max_tokens=min(tokenizer.model_max_length, MAX_TOKENS))
    return kind.from_pretrained(spec.name, **place), tokenizer, manifest


def export(spec: EncoderModel) -> None:
    """Fill the model's folder, and fail unless the result agrees with the original."""
    kinds: dict[str, Any] = {"embed": _Embedding, "rerank": _Reranking, "read": _Reading, "entail": _Entailment}
    graph, folder = kinds["embed" if spec.job == "screen" else spec.job](spec).eval(), spec.folder
    full = folder / "full" / "model.onnx"
    full.parent.mkdir(parents=True)
    axes = {name: {1: "tokens"} for name in [*graph.names, *(["output"] if spec.job == "read" else [])]}
    with torch.no_grad():
        expected = [graph(*graph.tensors(sample))[0].numpy() for sample in graph.samples]
        torch.onnx.export(
            graph,
            graph.tensors(graph.samples[0]),
            str(full),
            input_names=graph.names,
            output_names=["output"],
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    graph.model = None  # compressing needs the memory
    graph.compress(full, folder / "model.onnx")
    shutil.rmtree(full.parent)
    graph.tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "manifest.json").write_text(graph.manifest.model_dump_json())

    exported = Encoder(folder)
    drifts = (graph.drift(e - exported.run(sample)[0]) for sample, e in zip(graph.samples, expected, strict=True))
    if max(drifts) > graph.max_drift:
        sys.exit(f"{spec.name} gives other results once it is compressed, so it can't be used. Choose another model.")
