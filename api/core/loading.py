"""Rows that resolvers ask for side by side, fetched together."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, TypeVar
from uuid import UUID

from strawberry.dataloader import DataLoader

from domain.core.errors import DomainError
from domain.core.work import UnitOfWork

T = TypeVar("T")

Fetch = Callable[[UnitOfWork, Sequence[UUID]], Awaitable[Mapping[UUID, T]]]
Wanted = tuple[Fetch[Any], UUID]


def loader_in(begin: Callable[[], AbstractAsyncContextManager[UnitOfWork]]) -> DataLoader[Wanted, Any]:
    """Each function is called once for all its keys, and they all share one transaction."""

    async def fetch_all(wanted: list[Wanted]) -> list[Any]:
        keys: defaultdict[Fetch[Any], set[UUID]] = defaultdict(set)
        for fetch, key in wanted:
            keys[fetch].add(key)
        found: dict[Fetch[Any], Mapping[UUID, Any]] = {}
        async with begin() as work:
            for fetch, own in keys.items():
                try:
                    found[fetch] = await fetch(work, list(own))
                except DomainError as refusal:  # it fails only the fields that asked for it
                    found[fetch] = dict.fromkeys(own, refusal)
        return [found[fetch].get(key) for fetch, key in wanted]

    return DataLoader(fetch_all, cache=False)  # a subscription's next result must not see the last one's rows
