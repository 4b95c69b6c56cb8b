"""A real Chromium, signed in. Any error in a page's script, or breach of its policy, fails the test."""

import os
import shutil

import pytest

from tests.support import token_for
from tests.web.browsing import Person, signed_in_client


@pytest.fixture(scope="module")
def chromium():
    """By module, since Playwright runs an event loop in this thread, and other tests need their own."""
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        leave = pytest.fail if os.environ.get("CI") else pytest.skip
        leave("The pages are tested in Chromium; install it, as with `apt-get install chromium`.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def browse(ws, api, chromium):
    """`browse("reviewer")` is a person with that role, at the inbox. With no role, they are signed out."""
    people = []

    def open_pages(role=None, **options):
        people.append(person := Person(chromium.new_context(base_url=api, **options)))
        if role:
            person.sign_in(token_for(ws, role))
        return person

    yield open_pages
    for person in people:
        person.page.context.close()
    assert [fault for person in people for fault in person.faults] == []


@pytest.fixture
def visitor(ws, api):
    """`visitor("reader")` is an HTTP client with a session, and no script."""
    return lambda role: signed_in_client(api, token_for(ws, role))
