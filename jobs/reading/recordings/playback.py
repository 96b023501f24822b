"""A form of the recording that browsers can play, and seek in exactly."""

from jobs.reading.desk import Desk
from jobs.reading.recordings import ffmpeg
from jobs.reading.recordings.ffmpeg import Recording

# Browsers only guess where a second lies in an MP3 whose rate varies.
_STEADY_RATES = {
    str(1000 * rate) for rate in (8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
}


def prepare_playback(desk: Desk, recording: Recording, duration: float) -> None:
    desk.reading.view_type = playable_type(recording)
    if desk.reading.view_type:
        return
    options = ["-movflags", "+faststart", "-f", "mp4"]
    if sound := recording.sound:
        encoding = (
            ["copy"] if sound["codec_name"] == "aac" else ["aac", "-ac", str(min(2, sound["channels"])), "-ar", "44100"]
        )
        options += ["-map", f"0:{sound['index']}", "-c:a", *encoding]
    if picture := recording.picture:
        fitted = "scale='trunc(min(1280,iw)/2)*2':-2,format=yuv420p"
        encoding = ["copy"] if _is_h264(recording) else ["libx264", "-preset", "veryfast", "-crf", "26", "-vf", fitted]
        options += [
            "-map",
            f"0:{picture['index']}",
            "-c:v",
            *encoding,
            *([] if _is_h264(recording) else ["-fpsmax", "30"]),
        ]
    ffmpeg.convert(
        recording, desk.assignment.view, lambda at: desk.progress(0.9 + 0.1 * at / duration, "CONVERTING"), *options
    )
    desk.reading.view_type = "video/mp4" if picture else "audio/mp4"


def playable_type(recording: Recording) -> str | None:
    sound = recording.sound["codec_name"] if recording.sound else None
    picture = recording.picture["codec_name"] if recording.picture else None
    kind = "video" if picture else "audio"
    match recording.container.partition(",")[0] if recording.duration else None:
        case "mov" if sound in ("aac", None) and (picture is None or _is_h264(recording)):
            return f"{kind}/mp4"
        case "matroska" if sound in ("opus", "vorbis", None) and picture in ("vp8", "vp9", None):
            return f"{kind}/webm"
        case "mp3" if recording.sound and recording.sound.get("bit_rate") in _STEADY_RATES:
            return "audio/mpeg"
        case "wav" if sound == "pcm_s16le":
            return "audio/wav"
        case "flac":
            return "audio/flac"
    return None


def _is_h264(recording: Recording) -> bool:
    picture = recording.picture or {}
    return picture.get("codec_name") == "h264" and picture.get("pix_fmt") in ("yuv420p", "yuvj420p")
