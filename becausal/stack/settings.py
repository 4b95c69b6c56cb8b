"""Reads the server's settings as it will, so that a mistake shows before any download or boot."""

import os

from pydantic import ValidationError
from pydantic_settings import SettingsError

from becausal.schema.errors import InvalidInput
from becausal.schema.settings import Settings
from becausal.stack import environment, health

_FILLED_IN_LATER = {"neo4j_uri": "bolt://later", "redis_url": "redis://later", "files_url": "later"}


def require_valid_settings() -> None:
    for setting in environment.STORE_SETTINGS.values():
        if url := os.environ.get(setting):
            health.address_in(setting, url)
    try:
        Settings(**_FILLED_IN_LATER)  # type: ignore[arg-type]
    except ValidationError as error:
        first = error.errors()[0]
        name = _as_typed("_".join(map(str, first["loc"])).upper()) or error.title
        raise InvalidInput(
            f"The setting {name} is wrong: {first['msg'].rstrip('.')}. Correct or unset it."
        ) from None
    except SettingsError as error:
        raise InvalidInput(f"A setting is wrong: {error}. Correct or unset it.") from None


def _as_typed(field: str) -> str:
    """An error names the field, which is the variable's name less its prefix."""
    typed = [name for name in environment.settings() if field and name.endswith(field)]
    return min(typed, key=len, default=field)
