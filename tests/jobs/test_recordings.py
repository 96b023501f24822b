import pytest

from domain.core.errors import Invalid
from domain.ingestion.reading import Lane
from jobs.reading.recordings import ffmpeg
from jobs.reading.recordings.playback import playable_type
from tests.support.recordings import CAPTIONS, lecture, made, sound

SCREENS = [(0, 1, "Mooring at night"), (4, 2, "The exam is on Tuesday."), (8, 3, "Bring a pencil and a ruler.")]


def screens(reading):
    return [
        (round(block.start_seconds), block.picture, block.text)
        for block in reading.blocks
        if block.kind == "SCREEN_TEXT"
    ]


@pytest.mark.parametrize(
    ("suffix", "options", "is_converted"),
    [
        (".mp4", [], False),
        (".webm", ["-deadline", "realtime"], False),
        (".avi", ["-q:v", "3"], True),
        (".mts", ["-c:v", "libx264", "-g", "20"], True),
        (".mkv", ["-c:a", "flac"], True),
    ],
)
def test_a_videos_slides_are_read_once_each_and_it_is_made_playable(read, suffix, options, is_converted):
    reading = read("lecture", lecture(suffix, *options), captions=CAPTIONS)
    assert (reading.format, reading.reader, screens(reading)) == ("VIDEO", "captions+tesseract", SCREENS)
    assert [block.start_seconds for block in reading.blocks] == sorted(block.start_seconds for block in reading.blocks)
    assert reading.duration_seconds == pytest.approx(12, abs=0.3)
    view = reading.assignment.view
    assert view.exists() == is_converted
    assert playable_type(ffmpeg.probe(view if is_converted else reading.assignment.source)) == reading.view_type


def test_slides_are_found_beside_a_moving_speaker_and_with_no_sound(read, tmp_path):
    (tmp_path / "slides.mp4").write_bytes(lecture())
    inset = [
        "-f",
        "lavfi",
        "-i",
        "life=s=160x120:rate=10:ratio=0.5:seed=1",
        "-filter_complex",
        "overlay=780:400:shortest=1",
    ]
    assert screens(read("a.mp4", made(".mp4", "-i", tmp_path / "slides.mp4", *inset, "-an"))) == SCREENS


def test_slides_keep_their_times_from_one_window_to_the_next(read, monkeypatch):
    monkeypatch.setattr("jobs.reading.recordings.keyframes.WINDOW_SECONDS", 6)
    assert screens(read("a.mp4", lecture(".mp4", "-an"))) == SCREENS


def test_an_album_cover_does_not_make_a_video(read, tmp_path):
    cover = [
        "-f",
        "lavfi",
        "-i",
        "color=s=64x64:d=0.04",
        "-map",
        "0",
        "-map",
        "1",
        "-c:v",
        "png",
        "-disposition:v",
        "attached_pic",
    ]
    reading = read("talk.mp3", made(".mp3", "-f", "lavfi", "-i", "sine=d=11", *cover), captions=CAPTIONS)
    assert (reading.format, reading.view_type) == ("AUDIO", "audio/mpeg")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: sound("anullsrc", 5), "is silent"),
        (lambda: made(".mp4", "-f", "lavfi", "-i", "color=d=3"), "is silent"),
        (lambda: lecture()[:9000], "damaged"),
        (lambda: (whole := lecture(".mp4", "-movflags", "+faststart"))[: len(whole) // 2], "damaged"),
        (lambda: b"ID3\x03\0\0\0\0\0\0#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.ts\n", "damaged"),
    ],
    ids=["silent", "blank", "cut", "half", "playlist"],
)
def test_a_recording_that_cannot_be_read_says_why(read, make, cause):
    with pytest.raises(Invalid, match=cause):
        read("recording", make())


def test_too_long_a_recording_is_refused_without_waiting_for_its_lane(read):
    with pytest.raises(Invalid, match="limit of 6 hours"):
        read("night.flac", sound("anullsrc=r=1000:cl=mono", 6 * 3600 + 60, ".flac"), lane=Lane.QUICK)


def test_captions_that_begin_after_the_end_are_refused(read):
    with pytest.raises(Invalid, match="begin after"):
        read("a.wav", sound("sine", 2), captions=CAPTIONS.replace(b"00:00:", b"01:00:"))
