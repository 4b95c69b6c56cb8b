import dataclasses

import httpx
import pytest
from fastapi import Request

from becausal.schema.access import Caller, Role
from becausal.schema.serving import HttpSettings, OidcSettings
from becausal.server.api import create_app
from becausal.web import assets
from becausal.web.addresses import local
from becausal.web.signing_in import start_session
from becausal.workspace import access
from tests.support import ADMIN, api_server, serving, token_for
from tests.web.browsing import form_key, post, signed_in_client


def stranger(url):
    return httpx.Client(base_url=url, trust_env=False, verify=False)


def with_settings(ws, **changes):
    return dataclasses.replace(ws, settings=ws.settings.model_copy(update=changes))


def is_signed_in(client):
    return client.get("/incidents", follow_redirects=False).status_code == 200


def test_the_link_from_open_signs_one_browser_in_once(becausal, browse):
    [run] = becausal.json("audit", "list", "--top", "1")
    link = becausal("open", run["id"], "--no-browser").out.strip()
    first, second = browse(), browse()

    first.page.goto(link)
    first.sees("token.create", "h1:text('token')")
    assert first.page.evaluate("document.cookie") == ""

    second.page.goto(link)
    second.sees("used already", "[role=alert]")
    second.check_page()


def test_a_link_survives_a_preview_but_not_a_quarter_of_an_hour(becausal, api, clock):
    codes = [httpx.URL(becausal.json("open")[0]["url"]).params["code"] for _ in range(2)]
    stranger(api).get("/sign-in", params={"code": codes[0]})
    assert stranger(api).post("/sign-in", data={"code": codes[0]}).status_code == 303
    clock.advance(minutes=16)
    assert stranger(api).post("/sign-in", data={"code": codes[1]}).status_code == 401


def test_open_with_a_wrong_token_says_so(becausal, monkeypatch):
    monkeypatch.setenv("BECAUSAL_TOKEN", "bc_wrong")
    ran = becausal("open")
    assert (ran.code, ran.out) == (2, "") and "unknown or revoked" in ran.err


def test_a_session_holds_on_every_server_until_its_token_is_revoked(ws, api):
    token_for(ws, "admin")
    token, secret = access.create_token(ws, ADMIN, "rhea", Role.READER)
    client = signed_in_client(api, secret)
    with api_server(ws) as other:
        # As behind a load balancer: another process, under the same name.
        elsewhere = httpx.Client(base_url=other, cookies=client.cookies, trust_env=False, verify=False)
        elsewhere.headers["Host"] = httpx.URL(api).netloc.decode()
        assert is_signed_in(elsewhere)
        access.revoke_token(ws, ADMIN, token.id)
        assert not is_signed_in(elsewhere) and not is_signed_in(client)


def test_a_session_ends_on_signing_out_or_after_twelve_hours(visitor, clock):
    leaving, staying = visitor("reader"), visitor("reader")
    kept = dict(leaving.cookies)
    post(leaving, "/sign-out")
    leaving.cookies.update(kept)
    assert not is_signed_in(leaving) and is_signed_in(staying)
    clock.advance(hours=12)
    assert not is_signed_in(staying)


def test_signing_in_leads_back_to_the_page_that_was_asked_for(ws, browse):
    person = browse()
    person.page.goto("/search?source=a%20b")
    person.fill({"Token": "bc_wrong"})
    person.send("Sign in")
    person.sees("unknown or revoked")
    person.fill({"Token": token_for(ws, "reader")})
    person.send("Sign in")
    assert person.page.url.endswith("/search?source=a%20b")


@pytest.mark.parametrize(
    "address", ["//example.com", "/\\example.com", "https://example.com", "/\t/x", "", None]
)
def test_no_form_leads_off_the_site(address):
    assert local(address) == "/"


def test_a_post_needs_its_own_sessions_key_and_this_site(ws, api, visitor):
    client, other = visitor("admin"), visitor("admin")
    fields = {"name": "mallory", "role": "admin"}
    keyed = {**fields, "form_key": form_key(client)}
    refused = [
        client.post("/admin/tokens", data=fields),
        client.post("/admin/tokens", data={**fields, "form_key": form_key(other)}),
        client.post("/admin/tokens", data=keyed, headers={"Sec-Fetch-Site": "same-site"}),
        client.post("/admin/tokens", data=keyed, headers={"Origin": "http://127.0.0.1:1"}),
        client.post("/sign-in", data={"token": token_for(ws, "reader")}, headers={"Origin": "null"}),
    ]
    assert [reply.status_code for reply in refused] == [403] * 5
    assert stranger(api).post("/admin/tokens", data=keyed).status_code == 401
    assert "mallory" not in [token.name for token in access.list_tokens(ws, ADMIN)]
    assert client.post("/admin/tokens", data=keyed).status_code == 200


def test_a_session_is_no_key_to_the_api_and_gives_no_more_than_its_role(visitor):
    reader = visitor("reader")
    assert reader.post("/graphql", json={"query": "{ __typename }"}).status_code == 401
    assert reader.post("/sign-in/codes").status_code == 401
    assert reader.get("/admin/tokens").status_code == 403
    assert post(reader, "/models/build", domain="sales", outcomes="revenue").status_code == 403


def test_every_reply_forbids_foreign_and_inline_code(api, visitor):
    client = visitor("reader")
    for reply in (
        *map(client.get, ("/", "/nowhere", f"{assets.address()}/main.js")),
        stranger(api).get("/sign-in"),
    ):
        policy = reply.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy and "http" not in policy and "*" not in policy


def test_company_sign_in_is_offered_only_when_it_is_set_up(ws, api):
    assert "with your company" not in stranger(api).get("/sign-in").text
    oidc = OidcSettings(issuer="http://127.0.0.1", client_id="pages", roles={"staff": Role.READER})
    app = create_app(with_settings(ws, oidc=oidc))

    @app.get("/vouched")
    def vouched(request: Request):
        return start_session(ws, request, Caller(name="olive@example.com", role=Role.REVIEWER), "/models")

    with serving(app) as url:
        client = stranger(url)
        assert 'href="/oidc/start">Sign in with your company' in client.get("/sign-in").text
        assert "olive@example.com" in client.get("/vouched", follow_redirects=True).text


def test_behind_https_the_cookie_never_travels_in_the_clear(ws):
    with api_server(with_settings(ws, http=HttpSettings(public_url="https://localhost"))) as url:
        reply = stranger(url).post(
            "/sign-in", data={"token": token_for(ws, "reader")}, headers={"Host": "localhost"}
        )
    cookie = reply.headers["set-cookie"]
    assert cookie.startswith("__Host-") and all(
        part in cookie for part in ("Secure", "HttpOnly", "SameSite=lax")
    )
