from collections.abc import Callable
from typing import Annotated, Any, Generic, TypeVar
from uuid import UUID

import strawberry
from graphql import FieldNode

from domain.core.paging import MAX_PAGE, Page

Node = TypeVar("Node")
Row = TypeVar("Row")

First = Annotated[int, strawberry.argument(description=f"How many to return, from 1 to {MAX_PAGE}.")]
After = Annotated[str | None, strawberry.argument(description="The cursor to continue after.")]


def about(description: str, **options: Any) -> Any:
    """A described field. A test fails for any field that has no description."""
    return strawberry.field(description=description, **options)


def as_id(value: UUID) -> strawberry.ID:
    return strawberry.ID(str(value))


def optional_id(value: UUID | None) -> strawberry.ID | None:
    return None if value is None else as_id(value)


@strawberry.type(description="Where a page of a list stands in the whole.")
class PageInfo:
    has_next_page: bool = about("Whether more follow.")
    has_previous_page: bool = about("Whether this page was asked for with a cursor.")
    start_cursor: str | None = about("The first edge's cursor.")
    end_cursor: str | None = about("The last edge's cursor; pass it as `after` for the next page.")


@strawberry.type(description="One item of a list, with its place.")
class Edge(Generic[Node]):
    node: Node = about("The item.")
    cursor: str = about("Pass it as `after` to continue from here.")


@strawberry.type(description="A page of a list.")
class Connection(Generic[Node]):
    edges: list[Edge[Node]] = about("The items.")
    page_info: PageInfo = about("How to get the next page.")


def connection(page: Page[Row], wrap: Callable[[Row], Node]) -> Connection[Node]:
    return Connection(
        edges=[Edge(node=wrap(row), cursor=cursor) for row, cursor in zip(page.rows, page.cursors, strict=True)],
        page_info=PageInfo(
            has_next_page=page.has_next,
            has_previous_page=page.has_previous,
            start_cursor=page.cursors[0] if page.cursors else None,
            end_cursor=page.cursors[-1] if page.cursors else None,
        ),
    )


def asks_only_for(info: strawberry.Info[Any, Any], names: set[str]) -> bool:
    """Of the field that is being resolved. A fragment counts as asking for more."""
    asked = (
        each for node in info._raw_info.field_nodes if node.selection_set for each in node.selection_set.selections
    )
    return all(isinstance(each, FieldNode) and each.name.value in names for each in asked)
