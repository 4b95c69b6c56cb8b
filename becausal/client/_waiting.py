"""When to look at a pending approval again."""

import math
import time

from becausal.schema.approvals import Approval, ApprovalState
from becausal.schema.errors import Unavailable

_LONGEST_PAUSE = 5.0


class Patience:
    def __init__(self, timeout: float | None) -> None:
        self._deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        self._pause = 0.1

    def final(self, seen: Approval | Unavailable) -> Approval | None:
        """None to go on waiting. A person may take hours, so an outage is ridden out while there is time."""
        is_late = time.monotonic() >= self._deadline
        if isinstance(seen, Unavailable):
            if is_late:
                raise seen
            return None
        return seen if is_late or seen.state is not ApprovalState.PENDING else None

    def pause(self) -> float:
        self._pause = min(1.5 * self._pause, _LONGEST_PAUSE)
        return max(min(self._pause, self._deadline - time.monotonic()), 0)
