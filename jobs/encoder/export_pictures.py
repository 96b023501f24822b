"""Turns CLIP's two halves into int8 ONNX."""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from PIL import Image
from transformers import AutoImageProcessor, AutoTokenizer, CLIPModel

from jobs.encoder.catalogue import Manifest
from jobs.encoder.pictures import Lens

LEAST_LIKENESS = 0.9  # a cosine, to what the model gave before it was compressed


class _Half(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, tower: Any, projection: Any) -> None:
        super().__init__()
        self.tower, self.projection = tower, projection

    def forward(self, given: Any) -> Any:
        return torch.nn.functional.normalize(self.projection(self.tower(given).pooler_output), dim=-1)


def export_pictures(name: str, folder: Path) -> None:
    model = CLIPModel.from_pretrained(name, attn_implementation="eager").float().eval()
    tokenizer, processor = AutoTokenizer.from_pretrained(name), AutoImageProcessor.from_pretrained(name)
    lens = Lens(side=model.config.vision_config.image_size, mean=processor.image_mean, spread=processor.image_std)
    words = [tokenizer(each, return_tensors="pt")["input_ids"] for each in ("a box", "a 3D model of a red ball")]
    pictures = [torch.from_numpy(lens.pixels(each("L"))) for each in (Image.linear_gradient, Image.radial_gradient)]
    _export(_Half(model.text_model, model.text_projection), "input_ids", words, folder / "model.onnx")
    _export(_Half(model.vision_model, model.visual_projection), "pixels", pictures, folder / "pictures.onnx")
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    manifest = Manifest(max_tokens=model.config.text_config.max_position_embeddings)
    (folder / "manifest.json").write_text(manifest.model_dump_json())
    (folder / "lens.json").write_text(lens.model_dump_json())


def _export(half: _Half, name: str, samples: list[Any], target: Path) -> None:
    """It is traced on one sample and checked on another."""
    full, axes = target.with_suffix(".full"), {name: {1: "tokens"}} if name == "input_ids" else None
    with torch.no_grad():
        expected = half.eval()(samples[1])[0].numpy()
        torch.onnx.export(
            half, (samples[0],), str(full), input_names=[name], dynamic_axes=axes, opset_version=17, dynamo=False
        )
    options = {"weight_type": QuantType.QInt8, "per_channel": True, "reduce_range": True}
    quantize_dynamic(full, target, op_types_to_quantize=["MatMul", "Gather"], **options)
    given = onnxruntime.InferenceSession(target, providers=["CPUExecutionProvider"]).run(
        None, {name: samples[1].numpy()}
    )
    if not np.dot(given[0][0], expected) >= LEAST_LIKENESS:
        print(f"{target.name} gives other results once it is compressed, so it is kept whole.", file=sys.stderr)  # noqa: T201
        full.replace(target)
    full.unlink(missing_ok=True)
