import base64
import dataclasses
import hashlib
import time
from urllib.parse import parse_qsl

import httpx
import pytest
from joserfc import jwt
from joserfc.jwk import ECKey, KeySet, OctKey
from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.responses import JSONResponse, RedirectResponse
from starlette.routing import Route

from becausal.schema.serving import OidcSettings
from becausal.workspace import sessions
from tests.support import serving

KEY = ECKey.generate_key("P-256", {"kid": "one"})


class Provider:
    """A local identity provider that signs everyone in at once, and checks the client as a real one would."""

    def __init__(self):
        self.url, self.claims, self.key, self.algorithm, self.asked = "", {}, KEY, "ES256", {}
        self.app = Starlette(
            routes=[
                Route("/.well-known/openid-configuration", self.describe),
                Route("/keys", lambda _: JSONResponse(KeySet([KEY]).as_dict(private=False))),
                Route("/authorize", self.authorize),
                Route("/token", self.token, methods=["POST"]),
            ]
        )

    def describe(self, _):
        places = {"authorization_endpoint": "/authorize", "token_endpoint": "/token", "jwks_uri": "/keys"}
        return JSONResponse({"issuer": self.url} | {name: self.url + path for name, path in places.items()})

    def authorize(self, request):
        self.asked = dict(request.query_params)
        return RedirectResponse(f"{self.asked['redirect_uri']}?code=the-code&state={self.asked['state']}")

    async def token(self, request):
        form = dict(parse_qsl((await request.body()).decode()))
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).decode()
        sent = (request.headers["authorization"], form["code"], proof.rstrip("="))
        if sent != (
            f"Basic {base64.b64encode(b'app:shh').decode()}",
            "the-code",
            self.asked["code_challenge"],
        ):
            return JSONResponse({"error": "invalid_grant"}, 400)
        claims = {"iss": self.url, "aud": "app", "sub": "42", "exp": int(time.time()) + 300}
        claims |= {"nonce": self.asked["nonce"], "email": "ida@example.com", "email_verified": True}
        claims |= {"groups": ["staff", "cn=analysts,dc=example"], **self.claims}
        return JSONResponse({"id_token": jwt.encode({"alg": self.algorithm, "kid": "one"}, claims, self.key)})


@pytest.fixture
def provider():
    made = Provider()
    with serving(made.app) as made.url:
        yield made


@pytest.fixture
def ws(ws, provider):
    roles = "staff=reader; cn=analysts,dc=example=Reviewer"
    oidc = OidcSettings(issuer=provider.url, client_id="app", client_secret="shh", roles=roles)
    return dataclasses.replace(ws, settings=ws.settings.model_copy(update={"oidc": oidc}))


def come_back(browser, api, then="/search"):
    """The address that the provider sends this browser back to."""
    away = browser.get(f"{api}/oidc/start", params={"next": then}).headers["location"]
    return browser.get(away).headers["location"]


def who(ws, browser):
    found = [sessions.resume(ws, secret) for secret in browser.cookies.values()]
    return next(((one.caller.name, one.caller.role) for one in found if one), None)


def test_a_persons_groups_give_the_highest_of_their_roles(ws, api, provider):
    with httpx.Client() as browser:
        assert browser.get(come_back(browser, api)).headers["location"] == "/search"
        assert who(ws, browser) == ("ida@example.com", "reviewer")

        provider.claims = {"groups": "staff", "email_verified": False, "preferred_username": "local-admin"}
        assert browser.get(come_back(browser, api, "//other.example")).headers["location"] == "/"
        assert who(ws, browser) == ("local-admin (42)", "reader")


def test_a_token_that_is_not_for_this_sign_in_admits_nobody(ws, api, provider):
    claims = [{"aud": "x"}, {"iss": "x"}, {"nonce": "x"}, {"exp": 1}, {"azp": "x"}, {"groups": ["guests"]}]
    signers = [(ECKey.generate_key("P-256"), "ES256"), (OctKey.generate_key(256), "HS256")]
    with httpx.Client() as browser:
        for case in [*((one, KEY, "ES256") for one in claims), *(({}, *signer) for signer in signers)]:
            provider.claims, provider.key, provider.algorithm = case
            assert (browser.get(come_back(browser, api)).status_code, who(ws, browser)) == (401, None), case


def test_a_sign_in_ends_once_and_only_in_the_browser_that_began_it(ws, api):
    with httpx.Client() as browser, httpx.Client() as other:
        back = come_back(browser, api)
        began = dict(browser.cookies)
        assert "another browser" in other.get(back).text

        assert browser.get(back).status_code == 303
        other.cookies.update(began)
        assert (other.get(back).status_code, who(ws, other)) == (401, None)


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"issuer": "http://id.example.com", "client_id": "a", "roles": "a=reader"}, "https://"),
        ({"issuer": "https://id.example.com", "client_id": "a"}, "BECAUSAL_OIDC_ROLES"),
        ({"roles": "staff"}, "staff=reader"),
        ({"roles": "staff=owner"}, "reviewer"),
    ],
)
def test_half_a_set_up_is_refused_with_the_remedy(settings, why):
    with pytest.raises(ValidationError, match=why):
        OidcSettings(**settings)
