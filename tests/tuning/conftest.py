import pytest

from tests.llm.fake_service import FakeService


@pytest.fixture
def service():
    with FakeService() as running:
        yield running
