"""Agent Lightning needs older httpx and rich than Becausal does, so it is installed apart, on first use."""

import logging
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from becausal.schema.base import content_hash
from becausal.schema.errors import InvalidInput, Unavailable
from becausal.schema.tuning import TuningSettings

ENGINE = "Agent Lightning 0.3.0 APO"

_log = logging.getLogger(__name__)
_PINS = Path(__file__).with_name("requirements.txt")
_SECONDS_TO_INSTALL = 30 * 60


def require_extra(settings: TuningSettings) -> None:
    if settings.python and not settings.python.is_file():
        raise InvalidInput("BECAUSAL_TUNE_PYTHON names no file on the server; correct it, or unset it.")
    if not (settings.python or find_spec("uv")):
        raise InvalidInput(
            "This needs the tune extra on the server; run `pip install 'becausal[tune]'` there, "
            "or judge a wording of your own with --instructions."
        )


def interpreter(settings: TuningSettings) -> Path:
    if settings.python:
        return settings.python
    cache = Path(os.environ.get("BECAUSAL_CACHE") or platformdirs.user_cache_path("becausal")).expanduser()
    folder = cache.absolute() / f"lightning-{content_hash(_PINS.read_text() + sys.version)[:12]}"
    if not folder.exists():
        _install(folder)
    return folder / "bin" / "python"


def _install(folder: Path) -> None:
    """It appears whole or not at all."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix="partial-") as scratch:
        partial = Path(scratch, folder.name)
        _uv("venv", "--relocatable", "--no-project", "--python", sys.executable, str(partial))
        _uv("pip", "sync", "--python", str(partial), str(_PINS))
        with suppress(OSError):  # Another worker got there first.
            partial.rename(folder)


def _uv(*arguments: str) -> None:
    command = [sys.executable, "-m", "uv", "--quiet", *arguments]
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, timeout=_SECONDS_TO_INSTALL)
    except subprocess.SubprocessError as error:
        _log.error(
            "Installing Agent Lightning failed: %s", getattr(error, "stderr", None) or type(error).__name__
        )
        raise Unavailable(
            "Agent Lightning could not be installed; see `becausal logs`, or install it yourself and set "
            "BECAUSAL_TUNE_PYTHON."
        ) from error
