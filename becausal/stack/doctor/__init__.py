"""Checks everything that the stack depends on, and says how to mend what is wrong. It changes nothing."""

from collections.abc import Iterator

from becausal.stack.doctor import machine, services
from becausal.stack.doctor.finding import Finding
from becausal.stack.home import Home, cache_folder
from becausal.stack.installation import Installation

__all__ = ["Finding", "examine"]


def examine(home: Home) -> Iterator[Finding]:
    yield from machine.examine(home, Installation(cache_folder()))
    yield from services.examine(home)
