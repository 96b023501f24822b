from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from jobs.encoder.catalogue import Manifest
from jobs.encoder.tokenizing import Splitter

Input = str | tuple[str, str]

MAX_ANSWER_TOKENS = 40
UNREAD = -20.0

_FIELDS = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}


class Encoder:
    def __init__(self, folder: Path) -> None:
        self.manifest = Manifest.model_validate_json((folder / "manifest.json").read_bytes())
        self._tokenizer = Splitter(folder / "tokenizer.json", self.manifest.max_tokens)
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
        """The result and the number of tokens read."""
        output, encoding = self._infer(item)
        return output.tolist(), len(encoding.ids)

    def _infer(self, item: Input) -> tuple[Any, Any]:
        """Texts are never batched: int8 scales are set per batch, so a text's score would depend on its neighbours."""
        encoding = self._tokenizer.encode(item) if isinstance(item, str) else self._tokenizer.encode(*item)
        feed = {name: np.array([getattr(encoding, _FIELDS[name])], dtype=np.int64) for name in self._inputs}
        return self._session.run(None, feed)[0][0], encoding


class Reader(Encoder):
    """A model that marks the words of a text which answer a question."""

    def answers(self, question: str, text: str, spans: list[tuple[int, int]]) -> tuple[Any, int]:
        """For each span of the text, its best answer's start and end, and the log-odds of that against no answer."""
        logits, encoding = self._infer((question, text))
        offsets = np.array(encoding.offsets)
        is_text = np.array([each == 1 for each in encoding.sequence_ids]) & (offsets[:, 1] > offsets[:, 0])
        found = []
        for start, end in spans:
            [tokens] = np.nonzero(is_text & (offsets[:, 1] > start) & (offsets[:, 0] < end))
            if not len(tokens):  # cut off by the window
                found.append((start, start, UNREAD))
                continue
            lengths = tokens[None, :] - tokens[:, None]
            odds = logits[tokens, 0][:, None] + logits[tokens, 1][None, :] - logits[0].sum()
            odds[(lengths < 0) | (lengths >= MAX_ANSWER_TOKENS)] = -np.inf
            first, last = np.unravel_index(odds.argmax(), odds.shape)
            found.append((max(start, int(offsets[tokens[first], 0])), int(offsets[tokens[last], 1]), float(odds.max())))
        return found, len(encoding.ids)
