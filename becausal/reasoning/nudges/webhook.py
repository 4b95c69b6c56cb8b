"""One call to the webhook: a message that Slack accepts, signed as Standard Webhooks describes."""

import base64
import binascii
import datetime as dt
import hashlib
import hmac
import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import httpx

from becausal.schema.nudges import Nudge, NudgeSettings
from becausal.schema.wording import shortened

_SECONDS = 10
_LONGEST_HEADER = 150
_LONGEST_SECTION = 3000
_WORTH_RETRYING = (408, 425, 429)
_LONGEST_WAIT = 86_400


@dataclass(frozen=True)
class Failure:
    reason: str
    """It never holds the address, which is a credential."""
    may_pass: bool
    wait_seconds: int = 0


def send(settings: NudgeSettings, nudge: Nudge, now: dt.datetime) -> Failure | None:
    body = json.dumps(message_of(nudge)).encode()
    # Alike for every retry, and new after a snooze, so that a receiver can drop repeats.
    delivery = f"{nudge.id}_{int((nudge.delivered_at or now).timestamp())}"
    stamp = str(int(now.timestamp()))
    headers = {"content-type": "application/json", "webhook-id": delivery, "webhook-timestamp": stamp}
    if settings.webhook_secret:
        signed = f"{delivery}.{stamp}.".encode() + body
        headers["webhook-signature"] = _signature(settings.webhook_secret.get_secret_value(), signed)
    address = settings.webhook_url.get_secret_value() if settings.webhook_url else ""
    try:
        with httpx.stream("POST", address, content=body, headers=headers, timeout=_SECONDS) as reply:
            return None if reply.is_success else _refusal(reply)
    except (httpx.InvalidURL, httpx.UnsupportedProtocol):
        return Failure("BECAUSAL_NUDGE_WEBHOOK_URL is not a web address.", may_pass=False)
    except httpx.HTTPError as error:
        return Failure(f"The webhook could not be reached ({type(error).__name__}).", may_pass=True)


def message_of(nudge: Nudge) -> dict[str, Any]:
    """Blocks are plain text, and the fallback is escaped, so a metric named <!channel> calls nobody."""
    impacts = "\n".join(
        f"{each.outcome}: {each.current:g} → {each.projected:g}" for each in nudge.projected_impact
    )
    parts = [*nudge.message.split("\n\n"), impacts and f"Projected satisfaction\n{impacts}"]
    footer = f"Urgency: {nudge.urgency}. To respond: becausal nudges show {nudge.id}"
    return {
        "text": shortened(nudge.title, 500).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"),
        "blocks": [
            {"type": "header", "text": _plain(nudge.title, _LONGEST_HEADER)},
            *(
                {"type": "section", "text": _plain(part, _LONGEST_SECTION)}
                for part in parts[:40]
                if part.strip()
            ),
            {"type": "context", "elements": [_plain(footer, _LONGEST_SECTION)]},
        ],
        "unfurl_links": False,
        "metadata": {
            "event_type": "becausal_nudge",
            "event_payload": nudge.model_dump(
                mode="json", include={"id", "type", "urgency", "recipient", "raised_at"}, exclude_none=True
            ),
        },
    }


def _plain(text: str, longest: int) -> dict[str, Any]:
    return {"type": "plain_text", "text": shortened(text, longest), "emoji": False}


def _signature(secret: str, signed: bytes) -> str:
    key = secret.encode()
    if secret.startswith("whsec_"):
        with suppress(binascii.Error):
            key = base64.b64decode(secret.removeprefix("whsec_"))
    return "v1," + base64.b64encode(hmac.digest(key, signed, hashlib.sha256)).decode()


def _refusal(reply: httpx.Response) -> Failure:
    asked = reply.headers.get("retry-after", "")
    return Failure(
        f"The webhook answered {reply.status_code}.",
        may_pass=reply.is_server_error or reply.status_code in _WORTH_RETRYING,
        wait_seconds=min(int(asked[:9]), _LONGEST_WAIT) if asked.isdecimal() else 0,
    )
