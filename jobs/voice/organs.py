"""Where Piper and its voices lie, and the two residents as the encoder process holds them."""

import shutil
import sys
from pathlib import Path
from typing import Any

from domain.core.settings import NO_MODEL, Settings
from jobs.reading.models import is_ready, speech_folder
from jobs.voice.resident import Resident

PIPER = ("piper-tts==1.8.0", "pathvalidate==3.3.1")
REPOSITORY = "rhasspy/piper-voices"


def piper_folder(settings: Settings) -> Path:
    return settings.cache / "programs" / PIPER[0].replace("==", "-")


def voice_folders(settings: Settings) -> dict[str, Path]:
    names = [] if settings.voices == NO_MODEL else settings.voices.replace(",", " ").split()
    return {name: settings.cache / "models" / f"piper-{name}" for name in names}


def download_voice(name: str, folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    place, speaker, quality = name.split("-")
    for suffix in (".onnx", ".onnx.json"):
        fetched = hf_hub_download(REPOSITORY, f"{place.partition('_')[0]}/{place}/{speaker}/{quality}/{name}{suffix}")
        shutil.copy(fetched, folder / f"voice{suffix}")


class Organs:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._whisper = settings, speech_folder(settings.cache, settings.speech_model)
        self._mouth = Resident([sys.executable, "-P", "-m", "jobs.voice.mouth", str(piper_folder(settings))])
        self._ear = Resident([sys.executable, "-P", "-m", "jobs.voice.ear", str(self._whisper)])

    async def speak(self, asked: dict[str, Any]) -> dict[str, Any]:
        """With no results if no voice is installed for the language."""
        for name, folder in voice_folders(self._settings).items() if is_ready(piper_folder(self._settings)) else ():
            if name.partition("_")[0] == asked["language"] and is_ready(folder):
                said = await self._mouth.ask({"voice": str(folder / "voice.onnx"), "text": asked["texts"][0]})
                return {"model": name, "results": [said], "tokens": len(asked["texts"][0])}
        return {"results": []}

    async def hear(self, asked: dict[str, Any]) -> dict[str, Any]:
        question = {"sound": asked["texts"][0], "language": asked["language"], "seconds": asked["seconds"]}
        heard = await self._ear.ask(question) if is_ready(self._whisper) else {"fault": "no model"}
        return {"model": self._settings.speech_model, "results": [heard], "tokens": len(heard.get("text", "").split())}
