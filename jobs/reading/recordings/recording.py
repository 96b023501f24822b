from collections.abc import Iterator

from domain.core.errors import Invalid
from domain.core.languages import language_of
from domain.ingestion.decoding import decode_text
from domain.ingestion.reading import Lane, ReadBlock
from domain.materials.kinds import Format
from jobs.reading.desk import Desk
from jobs.reading.recordings import ffmpeg, speech
from jobs.reading.recordings.bounds import check_duration
from jobs.reading.recordings.captions import caption_words
from jobs.reading.recordings.ffmpeg import Recording
from jobs.reading.recordings.playback import prepare_playback
from jobs.reading.recordings.transcript import paragraphs

SHORT_SECONDS = 300  # a clip need not wait behind a whole lecture


def read_recording(desk: Desk) -> Iterator[ReadBlock]:
    assignment, reading = desk.assignment, desk.reading
    recording = ffmpeg.probe(assignment.source)
    check_duration(recording.duration or 0)
    heard = speech.Heard()
    if assignment.has_captions:
        heard.words = caption_words(decode_text(assignment.captions.read_bytes()))
    desk.needs(Lane.LONG if 0 < (recording.duration or 0) <= SHORT_SECONDS else Lane.RECORDINGS)
    reading.format = Format.VIDEO if recording.picture else Format.AUDIO
    reading.duration_seconds = duration = max(0.01, ffmpeg.playing_time(recording, lambda _: desk.progress(0)))
    check_duration(duration)
    if heard.words and heard.words[0].start > duration:
        raise Invalid("These captions begin after the recording has ended. Shift their times, and attach them again.")
    readers, done = [], 0.0
    if assignment.has_captions:
        readers, reading.language = ["captions"], language_of("".join(word.text for word in heard.words[:2000]))
    elif recording.sound:
        readers, done = ["whisperx"], 0.75 if recording.picture else 0.9
        heard = speech.transcribe(desk, speech.decode_sound(desk, recording), done)
        reading.language = max(heard.languages, key=lambda tag: heard.languages[tag], default=None)
    screens = _screens(desk, recording, duration, done)
    if not (heard.words or screens):
        if heard.has_sound:
            raise Invalid("This recording has sound, but no speech that we could make out.")
        raise Invalid("This recording is silent. Check that its sound was recorded.")
    reading.reader = "+".join(readers + ["tesseract"] * bool(screens))
    prepare_playback(desk, recording, duration)
    spoken = paragraphs(heard.words, [block.start_seconds or 0 for block in screens])
    return iter(sorted([*screens, *spoken], key=lambda block: block.start_seconds or 0))


def _screens(desk: Desk, recording: Recording, duration: float, done: float) -> list[ReadBlock]:
    if not recording.picture:
        return []
    from jobs.reading.recordings.keyframes import screen_blocks

    return screen_blocks(desk, recording, duration, done)
