from domain.core.errors import Invalid
from domain.ingestion.reading import MAX_HOURS

MAX_SECONDS = MAX_HOURS * 3600 + 1  # encoders pad a file by a frame or two


def check_duration(seconds: float) -> None:
    if seconds > MAX_SECONDS:
        raise Invalid("This recording is longer than the limit of {limit} hours. Split it.", limit=MAX_HOURS)
