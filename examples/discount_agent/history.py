"""Records half a year of invented discounts, in which healthcare accounts keep getting more than 10%."""

import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from becausal.client import Client

from .agent import recorded

_OTHER_INDUSTRIES = ("hospitality", "retail", "logistics", "education")
_STRETCHED = "Its budget is fixed for the year, and it would not have renewed at the list price."


def discounts(chance: random.Random) -> Iterator[tuple[str, int]]:
    yield from (("healthcare", chance.choice((12, 13, 14, 15))) for _ in range(15))
    yield from (("healthcare", chance.randint(3, 10)) for _ in range(8))
    yield from ((chance.choice(_OTHER_INDUSTRIES), chance.choice((12, 15, 20))) for _ in range(3))
    yield from ((chance.choice(_OTHER_INDUSTRIES), chance.randint(2, 10)) for _ in range(54))


def record(client: Client, today: datetime) -> None:
    """A second run counts back from the same day as the first, so it adds only what is missing."""
    chance, made, first = random.Random(7), {}, recorded(client, "past-discount-1")
    for number, (industry, percent) in enumerate(discounts(chance), 1):
        age = timedelta(days=chance.uniform(30, 210))
        if first and number == 1:
            today = datetime.fromisoformat(first["decidedAt"]) + age
        decided_at = today - age
        decision = client.record_decision(
            _STRETCHED if percent > 10 else "An ordinary renewal, within the policy.",
            id=f"past-discount-{number}",
            title=f"{percent}% discount for a {industry} account",
            type="exception" if percent > 10 else "policy_application",
            decided_at=decided_at,
            policy="discounts",
            context={"industry": industry, "arr": chance.randrange(20_000, 600_000, 1000)},
            outcome={"approved": True, "discount": percent / 100},
        )
        made[decision] = decided_at
    # Afterwards, since the spool sends a run of decisions in one request.
    for decision, decided_at in made.items():
        verdict = chance.choices(("good", "mixed", "bad"), (8, 1, 1))[0]
        client.record_outcome(decision, verdict, id="renewal", observed_at=decided_at + timedelta(days=25))


def main() -> None:
    with TemporaryDirectory() as folder, Client(spool=Path(folder, "spool")) as client:
        record(client, datetime.now(UTC))
        refused = client.flush(timeout=300)
    print(refused[0].error if refused else "Recorded. Now try: becausal policy propose discounts")


if __name__ == "__main__":
    main()
