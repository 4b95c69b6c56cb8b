"""The OpenID Connect provider: where to send someone, and who they are when they come back."""

import base64
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote_plus

import httpx
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet

from becausal.schema.access import Caller
from becausal.schema.base import Value
from becausal.schema.errors import Unauthenticated, Unavailable
from becausal.schema.serving import OidcSettings

_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "ES256", "ES384"]
_SECONDS_OF_SKEW = 60
_TIMEOUT = 15


class Attempt(Value):
    """One sign-in, from leaving for the provider until coming back."""

    nonce: str
    verifier: str
    callback: str
    then: str | None


def address(settings: OidcSettings, state: str, attempt: Attempt) -> str:
    """Of the provider's sign-in page, for the authorisation code flow with PKCE."""
    challenge = base64.urlsafe_b64encode(hashlib.sha256(attempt.verifier.encode()).digest())
    query = {
        "response_type": "code",
        "client_id": settings.client_id,
        "redirect_uri": attempt.callback,
        "scope": settings.scopes,
        "state": state,
        "nonce": attempt.nonce,
        "code_challenge": challenge.decode().rstrip("="),
        "code_challenge_method": "S256",
    }
    with _provider(settings) as (_, described):
        return str(httpx.URL(described["authorization_endpoint"]).copy_merge_params(query))


def identify(settings: OidcSettings, code: str, attempt: Attempt) -> Caller:
    with _provider(settings) as (http, described):
        token = _redeem(http, described, settings, code, attempt)
        keys = http.get(described["jwks_uri"]).raise_for_status().json()
        claims = _verified(token, keys, described["issuer"], settings.client_id, attempt.nonce)
    groups = claims.get(settings.groups_claim) or []
    role = settings.role_for([str(group) for group in groups] if isinstance(groups, list) else [str(groups)])
    if role is None:
        raise Unauthenticated("None of your groups has a role in Becausal; ask an admin to add one.")
    return Caller(name=_name(claims), role=role)


@contextmanager
def _provider(settings: OidcSettings) -> Iterator[tuple[httpx.Client, dict[str, Any]]]:
    """Its description and keys are fetched for each sign-in, so a rotated key is never stale here."""
    issuer = (settings.issuer or "").rstrip("/")
    try:
        with httpx.Client(timeout=_TIMEOUT, trust_env=issuer.startswith("https:")) as http:
            described = http.get(f"{issuer}/.well-known/openid-configuration").raise_for_status().json()
            if described["issuer"].rstrip("/") != issuer:
                raise Unavailable(
                    "The identity provider calls itself another name than BECAUSAL_OIDC_ISSUER."
                )
            yield http, described
    except (httpx.HTTPError, ValueError, KeyError) as error:
        raise Unavailable("The identity provider is not answering as it should; try again.") from error


def _redeem(
    http: httpx.Client, described: dict[str, Any], settings: OidcSettings, code: str, attempt: Attempt
) -> str:
    form = {
        "grant_type": "authorization_code",
        "code": code,
        "redirect_uri": attempt.callback,
        "client_id": settings.client_id,
        "code_verifier": attempt.verifier,
    }
    url, secret = described["token_endpoint"], settings.client_secret.get_secret_value()
    methods = described.get("token_endpoint_auth_methods_supported", ["client_secret_basic"])
    if secret and "client_secret_basic" in methods:
        reply = http.post(url, data=form, auth=(quote_plus(settings.client_id), quote_plus(secret)))
    else:
        reply = http.post(url, data=form | ({"client_secret": secret} if secret else {}))
    if reply.is_client_error:
        raise Unauthenticated("The identity provider refused the sign-in; try again, or tell an admin.")
    return str(reply.raise_for_status().json()["id_token"])


def _verified(token: str, keys: Any, issuer: str, client_id: str, nonce: str) -> dict[str, Any]:
    required = jwt.JWTClaimsRegistry(
        leeway=_SECONDS_OF_SKEW,
        iss={"essential": True, "value": issuer},
        aud={"essential": True, "value": client_id},
        azp={"value": client_id},
        nonce={"essential": True, "value": nonce},
        exp={"essential": True},
        sub={"essential": True},
    )
    try:
        claims = jwt.decode(token, KeySet.import_key_set(keys), _ALGORITHMS).claims
        required.validate(claims)
    except (JoseError, ValueError) as error:
        raise Unauthenticated(
            "The identity provider's reply could not be verified; tell an admin."
        ) from error
    return claims


def _name(claims: dict[str, Any]) -> str:
    """People can often choose their own username, so alone it could pass for someone else's in the ledger."""
    if claims.get("email") and claims.get("email_verified") is True:
        return str(claims["email"])
    return f"{claims.get('preferred_username') or claims.get('email') or 'user'} ({claims['sub']})"
