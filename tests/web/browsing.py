"""How the tests use the pages: by the words on them, as a person would."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from urllib.parse import parse_qsl, urlsplit

import httpx
import lxml.html
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

_PATIENCE = 120_000
"""Milliseconds. A guard against hanging, not a measure of speed."""
_PHONE = {"width": 375, "height": 720}
_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "best-practice"]
_AXE = """async (tags) => {
  const {violations} = await axe.run({runOnly: tags, resultTypes: ["violations"], preload: false});
  return violations.map(({id, nodes: [first]}) => `${id}: ${first.html} ${first.failureSummary}`);
}"""

expect.set_options(timeout=_PATIENCE)


class Person:
    def __init__(self, context):
        context.set_default_timeout(_PATIENCE)
        self.page, self.faults = context.new_page(), []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Security" in line.text and self.faults.append(line.text))
        self.page.on("response", lambda reply: reply.status >= 500 and self.faults.append(reply.url))

    def sign_in(self, token):
        self.page.goto("/")
        self.fill({"Token": token})
        self.send("Sign in")

    def go(self, place):
        self.follow(_starting(place), self.page.get_by_role("navigation", name="Main"))

    def follow(self, words, within=None):
        with self.loading():
            self._within(within).get_by_role("link", name=words).first.click()

    def press(self, words, within=None):
        self._within(within).get_by_role("button", name=_starting(words)).first.click()

    def send(self, words, within=None, *, confirm=False):
        with self.loading():
            self.press(words, within)
            if confirm:
                self.press("Yes")

    def keys(self, *keys):
        """The last one sends a form."""
        for key in keys[:-1]:
            self.page.keyboard.press(key)
        with self.loading():
            self.page.keyboard.press(keys[-1])

    def fill(self, values):
        for label, value in values.items():
            field = self._within(None).get_by_label(_starting(label)).filter(visible=True).first
            if isinstance(value, dict | list):
                field.set_input_files(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(value)
            else:
                field.fill(value)

    def unfold(self, words, within=None):
        self._within(within).locator("summary", has_text=words).first.click()

    def sees(self, words, within="main"):
        expect(self.page.locator(within).first).to_contain_text(words, use_inner_text=True)

    def check_page(self):
        """It passes axe, and needs no scrolling sideways on a phone."""
        self.page.wait_for_load_state()
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        self.faults += [f"{self.page.url} {fault}" for fault in self.page.evaluate(_AXE, _RULES)]
        size = self.page.viewport_size
        self.page.set_viewport_size(_PHONE)
        if self.page.evaluate("document.documentElement.scrollWidth") > _PHONE["width"]:
            self.faults.append(f"{self.page.url} is wider than a phone")
        self.page.set_viewport_size(size)

    @contextmanager
    def loading(self):
        """Until another page has loaded. A form's refusal ends the wait at once."""
        self.page.evaluate("window.left = true; document.querySelector('.problem')?.remove()")
        yield
        # One call, as a live page may reload at any moment after it.
        ended = self.page.wait_for_function(
            """() => window.left ? document.querySelector('.problem')?.textContent
                                 : document.readyState === 'complete' && 'loaded'"""
        )
        assert str(ended) == "loaded"

    def _within(self, part):
        dialog = self.page.locator("dialog[open]")
        return dialog if dialog.count() else part or self.page


def _starting(words):
    return re.compile(rf"^\s*{re.escape(words)}".replace("/", r"\/"))


def add_documents(corpus, files):
    """From another thread: the queue needs an event loop, and Playwright has this thread's."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(corpus.add, files).result()


def file(name, text):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode()}


def signed_in_client(api, token):
    client = httpx.Client(base_url=api, trust_env=False, follow_redirects=True, timeout=120, verify=False)
    client.post("/sign-in", data={"token": token}).raise_for_status()
    return client


@cache
def form_key(client):
    return lxml.html.fromstring(client.get("/incidents").text).xpath(
        "string(//input[@name='form_key']/@value)"
    )


def post(client, address, files=None, **fields):
    return client.post(address, data={"form_key": form_key(client), **fields}, files=files)


def crawl(client, start="/", under="/"):
    """One page of each kind that links lead to, as its address and its tree. None may fail."""
    waiting, seen = [start], set()
    while waiting:
        if (kind := _kind(address := waiting.pop())) not in seen:
            seen.add(kind)
            reply = client.get(address)
            assert reply.status_code == 200, f"{address}: {reply.text[-1500:]}"
            if reply.headers["content-type"].startswith("text/html"):
                tree = lxml.html.fromstring(reply.text)
                waiting += [link for link in tree.xpath("//a/@href") if link.startswith(under)]
                yield address, tree


def _kind(address):
    parts = urlsplit(address)
    path = re.sub(r"^/lineage/.*", "/lineage", re.sub(r"_[0-9a-f]{12,}|\d+", "", parts.path))
    return path, tuple(name for name, _ in parse_qsl(parts.query))
