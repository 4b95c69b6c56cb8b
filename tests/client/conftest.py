from datetime import UTC, datetime

import pytest

from tests.client.relay import Relay
from tests.support import token_for


@pytest.fixture
def clock(clock):
    """A client dates what it buffers by the real clock."""
    clock.at = datetime.now(UTC)
    return clock


@pytest.fixture
def token(ws):
    return token_for(ws, "contributor")


@pytest.fixture
def relay(api):
    with Relay(api) as running:
        yield running
