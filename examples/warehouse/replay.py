"""Replays a case's history.yaml through the GraphQL API. It knows nothing of any one case."""

import base64
import sys
import time
from pathlib import Path
from typing import Any

import yaml

from becausal.client import Client


class Replay:
    """Each kind of step is a method, and acts on the engagement that was started last."""

    def __init__(self, client: Client, case: Path) -> None:
        self._client, self._case = client, case
        self.engagements: list[str] = []

    def run(self) -> list[str]:
        for step in yaml.safe_load((self._case / "history.yaml").read_text(encoding="utf-8")):
            getattr(self, step.pop("step"))(
                **{k: str(v) if k in ("date", "go_live") else v for k, v in step.items()}
            )
        return self.engagements

    def model(self, domain: str, file: str) -> None:
        self._call(
            """mutation ($domain: String!, $name: String!, $content: Base64!) {
              importModel(domain: $domain, name: $name, content: $content) { id }
              approveModel(name: $domain) { id }
            }""",
            domain=domain,
            name=file,
            content=self._content(file),
        )

    def start(self, date: str, file: str) -> None:
        mutation = (
            "mutation ($content: Base64, $on: Date) { startEngagement(content: $content, on: $on) { id } }"
        )
        self.engagements.append(self._call(mutation, content=self._content(file), on=date)["id"])

    def reply(self, date: str, text: str) -> None:
        mutation = """mutation ($id: ID!, $text: String!, $on: Date) {
          replyToQuestions(engagement: $id, text: $text, on: $on) { offered }
        }"""
        self._call(mutation, id=self.engagements[-1], text=text, on=date)

    def choose(self, date: str, go_live: str) -> None:
        """Confirms the choice that the reply implied."""
        mutation = """mutation ($id: ID!, $goLive: Date, $on: Date) {
          chooseHypothesis(engagement: $id, confirm: true, goLive: $goLive, on: $on) { decision }
        }"""
        self._call(mutation, id=self.engagements[-1], goLive=go_live, on=date)

    def advance(self, date: str, phase: str, note: str | None = None) -> None:
        mutation = """mutation ($id: ID!, $phase: Phase!, $note: String, $on: Date) {
          advanceEngagement(id: $id, phase: $phase, note: $note, on: $on) { id }
        }"""
        self._call(mutation, id=self.engagements[-1], phase=phase, note=note, on=date)

    def observe(self, date: str, text: str) -> None:
        mutation = """mutation ($id: String!, $text: String!, $at: String) {
          recordObservation(about: $id, text: $text, at: $at) { id }
        }"""
        self._call(mutation, id=self.engagements[-1], text=text, at=date)

    def signals(self, file: str) -> None:
        mutation = """mutation ($name: String!, $content: Base64!) {
          loadSignals(name: $name, content: $content) { id }
        }"""
        run = self._call(mutation, name=file, content=self._content(file))
        while (run := self._call("query ($id: ID!) { run(id: $id) { id state error } }", id=run["id"]))[
            "state"
        ] in (
            "queued",
            "running",
        ):
            time.sleep(0.1)
        if run["error"]:
            raise SystemExit(f"{file} was not loaded: {run['error']}")

    def reassess(self, date: str, changes: list[dict[str, Any]] | None = None) -> None:
        mutation = """mutation ($id: ID!, $changes: [OutcomeChangeInput!], $on: Date) {
          reassessEngagement(id: $id, changes: $changes, on: $on) { id }
        }"""
        self._call(mutation, id=self.engagements[-1], changes=changes, on=date)

    def _call(self, operation: str, **variables: Any) -> Any:
        return next(iter(self._client.graphql(operation, **variables).values()))

    def _content(self, file: str) -> str:
        return base64.b64encode((self._case / file).read_bytes()).decode()


if __name__ == "__main__":
    for engagement in Replay(Client(), Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent).run():
        print(f"becausal engagement show {engagement}")
