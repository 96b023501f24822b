from typing import Protocol


class PageInfo(Protocol):
    has_next_page: bool
    end_cursor: str | None


def next_cursor(page_info: PageInfo) -> str | None:
    """What to pass as `after`, or None on the last page."""
    return page_info.end_cursor if page_info.has_next_page else None
