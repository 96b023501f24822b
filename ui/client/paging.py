from typing import Any, Protocol


class PageInfo(Protocol):
    has_next_page: bool
    end_cursor: str | None


def next_cursor(page_info: PageInfo) -> str | None:
    """What to pass as `after`, or None on the last page."""
    return page_info.end_cursor if page_info.has_next_page else None


def nodes(connection: Any) -> list[Any]:
    return [edge.node for edge in connection.edges]


def extended(shown: list[Any], connection: Any) -> tuple[list[Any], str | None]:
    """The list with this page after it, and the cursor of the next."""
    return [*shown, *nodes(connection)], next_cursor(connection.page_info)
