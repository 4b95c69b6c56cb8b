"""Signing out."""

from starlette.responses import Response

from becausal.web import signing_in
from becausal.web.visit import Pages, Visit

pages = Pages()


@pages.post("/sign-out")
def sign_out(visit: Visit) -> Response:
    return signing_in.sign_out(visit.ws, visit.request)
