from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from jobs.encoder.catalogue import Manifest

Input = str | tuple[str, str]

_FIELDS = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}


class Encoder:
    def __init__(self, folder: Path) -> None:
        self.manifest = Manifest.model_validate_json((folder / "manifest.json").read_bytes())
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(self.manifest.max_tokens)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the server runs one text on each core instead
        self._session = onnxruntime.InferenceSession(
            folder / "model.onnx",
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # on a processor, the fused kernel is the slower
        )
        self._inputs = [node.name for node in self._session.get_inputs()]

    @property
    def window(self) -> int:
        """What is left for a passage, after its prefix and the model's own marks."""
        return self.manifest.max_tokens - len(self._tokenizer.encode(self.manifest.prefixes.get("document", "")).ids)

    def count(self, texts: list[str]) -> list[int]:
        return [len(self._tokenizer.encode(text, add_special_tokens=False).ids) for text in texts]

    def run(self, item: Input) -> tuple[Any, int]:
        """The result and the number of tokens read.

        Texts are never padded into a batch: int8 scales are set per batch, so a text's score would depend on
        its neighbours.
        """
        encoding = self._tokenizer.encode(item) if isinstance(item, str) else self._tokenizer.encode(*item)
        feed = {name: np.array([getattr(encoding, _FIELDS[name])], dtype=np.int64) for name in self._inputs}
        return self._session.run(None, feed)[0][0].tolist(), len(encoding.ids)
