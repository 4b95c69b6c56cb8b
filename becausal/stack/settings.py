"""Reads the server's settings as it will, so that a mistake shows before any download or boot."""

import os

from pydantic import ValidationError
from pydantic_settings import SettingsError

from becausal.schema.errors import InvalidInput
from becausal.schema.settings import Settings, explained
from becausal.stack import environment, health

_FILLED_IN_LATER = {"neo4j_uri": "bolt://later", "redis_url": "redis://later", "files_url": "later"}


def require_valid_settings() -> None:
    for setting in environment.STORE_SETTINGS.values():
        if url := os.environ.get(setting):
            health.address_in(setting, url)
    try:
        Settings(**_FILLED_IN_LATER)  # type: ignore[arg-type]
    except ValidationError as error:
        raise InvalidInput(explained(error, environment.settings())) from None
    except SettingsError as error:
        raise InvalidInput(f"A setting is wrong: {error}. Correct or unset it.") from None
