"""Stand-ins for a CRM and a help desk. The accounts are fictional."""

ACCOUNTS = {
    "harbour-clinics": {"name": "Harbour Clinics", "industry": "healthcare", "arr": 480_000},
    "elm-dental": {"name": "Elm Dental", "industry": "healthcare", "arr": 90_000},
    "copper-kettle": {"name": "Copper Kettle Cafés", "industry": "hospitality", "arr": 36_000},
}
_SEVERE_TICKETS = {"harbour-clinics": 3}


def account(key: str) -> dict:
    return ACCOUNTS[key]


def tickets(key: str) -> dict:
    return {"severe_tickets": _SEVERE_TICKETS.get(key, 0)}
