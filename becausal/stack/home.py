"""A home is the folder that holds one installation's data, secrets, logs and running state."""

import os
from dataclasses import dataclass
from pathlib import Path

from becausal.schema.errors import InvalidInput


@dataclass(frozen=True)
class Home:
    path: Path

    def __post_init__(self) -> None:
        # The servers run in other folders than the command that starts them.
        object.__setattr__(self, "path", Path(self.path).expanduser().resolve())

    @classmethod
    def from_environment(cls) -> "Home":
        """The home that BECAUSAL_HOME names, or the one in the user's data folder."""
        if named := os.environ.get("BECAUSAL_HOME"):
            return cls(Path(named))
        import platformdirs

        return cls(platformdirs.user_data_path("becausal"))

    @property
    def files(self) -> Path:
        return self.path / "files"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def neo4j(self) -> Path:
        return self.path / "neo4j"

    @property
    def run(self) -> Path:
        return self.path / "run"

    @property
    def secrets(self) -> Path:
        return self.path / "secrets"

    @property
    def token_file(self) -> Path:
        return self.secrets / "admin-token"

    def create(self) -> None:
        """Make the folders. Each is private, because the home itself may be one that others can read."""
        try:
            for folder in (self.path, self.files, self.logs, self.neo4j, self.run, self.secrets):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InvalidInput(
                f"Cannot keep data in {self.path} ({error.strerror}). "
                "Set BECAUSAL_HOME to a folder that you can write to."
            ) from error


def cache_folder() -> Path:
    """Where downloads are kept, once for all homes."""
    if named := os.environ.get("BECAUSAL_CACHE"):
        return Path(named).expanduser().resolve()
    import platformdirs

    return platformdirs.user_cache_path("becausal")


def write_private(path: Path, text: str) -> None:
    """Replace a file in one step, with one that only this user could ever read."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.unlink(missing_ok=True)
    with open(draft, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def read_secret(path: Path) -> str | None:
    try:
        return path.read_text(encoding="utf-8").strip() or None
    except (FileNotFoundError, NotADirectoryError):
        return None


def ensure_secret(path: Path) -> str:
    """The secret in a file, generated on first use. The caller holds the home's lock."""
    if known := read_secret(path):
        return known
    secret = os.urandom(32).hex()
    write_private(path, secret + "\n")
    return secret
