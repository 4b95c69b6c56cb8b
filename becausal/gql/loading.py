"""Gathers what sibling resolvers ask for into one call, so that queries do not multiply with results."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from strawberry.dataloader import DataLoader

from becausal.gql.context import Info, call

T = TypeVar("T")


async def batched(
    info: Info, service: Callable[..., Mapping[Any, T]], key: Hashable, *rest: Hashable
) -> T | None:
    """What `service(ws, caller, keys, *rest)` holds for one key."""
    info.context.count(1)
    loaders = info.context.loaders
    if (service, rest) not in loaders:

        async def load(keys: list[Hashable]) -> list[T | None]:
            loaders.pop((service, rest), None)
            found = await call(info, service, list(dict.fromkeys(keys)), *rest)
            return [found.get(each) for each in keys]

        # A loader lasts for one batch, so a mutation or a subscription never meets a stale value.
        loaders[service, rest] = DataLoader(load, cache=False)
    value: T | None = await loaders[service, rest].load(key)
    return value
