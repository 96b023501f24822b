from collections.abc import Collection

HEAD_START = 10  # in log-likelihood, which a sentence or two of real evidence outweighs
_WIDESPREAD = {"ar", "de", "en", "es", "fr", "hi", "it", "ja", "ko", "pt", "ru", "zh"}


def language_of(sample: str, expected: Collection[str | None] = ()) -> str:
    """The detector holds all languages equally likely, so a short English note could pass for a rare one."""
    import py3langid

    scores: dict[str, float] = dict(py3langid.rank(sample))
    scores.pop("pcm", None)  # Nigerian Pidgin, which it hears in any English that is terse
    return max(scores, key=lambda tag: scores[tag] + HEAD_START * ((tag in _WIDESPREAD) + (tag in expected) / 2))
