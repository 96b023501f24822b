"""CLIP, which puts pictures and words in one space."""

import base64
import io
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from PIL import Image, ImageOps
from pydantic import BaseModel

from jobs.encoder.inference import Encoder


class Lens(BaseModel):
    """How the model wants its pixels."""

    side: int
    mean: list[float]
    spread: list[float]

    def pixels(self, picture: Image.Image) -> Any:
        on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
        square = ImageOps.pad(on_white.convert("RGB"), (self.side, self.side), color="white")
        return ((np.asarray(square) / 255 - self.mean) / self.spread).transpose(2, 0, 1)[None].astype(np.float32)


class Eyes:
    def __init__(self, folder: Path) -> None:
        self.words = Encoder(folder)
        self._lens = Lens.model_validate_json((folder / "lens.json").read_bytes())
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / "pictures.onnx", options, ["CPUExecutionProvider"])

    def see(self, encoded: str) -> tuple[Any, int]:
        """Of a picture that we drew ourselves, in base64."""
        pixels = self._lens.pixels(Image.open(io.BytesIO(base64.b64decode(encoded))))
        return self._session.run(None, {"pixels": pixels})[0][0].tolist(), 0
