"""The real clock. Rules about time take a `Clock`, so that history can be replayed."""

from datetime import UTC, datetime


class SystemClock:
    def now(self) -> datetime:
        return datetime.now(UTC)
