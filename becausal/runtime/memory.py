"""Gives the system back the memory that a burst of work has left free."""

import ctypes
import gc
from contextlib import suppress


def give_back() -> None:
    gc.collect()
    # glibc keeps freed memory for the process unless it is asked. Other C libraries have no such call.
    with suppress(OSError, AttributeError):
        ctypes.CDLL(None).malloc_trim(0)
