"""Settings of the HTTP server: the names that it answers to, and company sign-in."""

from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from becausal.schema.access import Role


class HttpSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BECAUSAL_", env_ignore_empty=True, frozen=True)

    public_url: str | None = None
    """Where people reach the server, if that is not this machine."""
    allowed_hosts: Annotated[tuple[str, ...], NoDecode] = ()
    """More names for it, separated by commas."""

    @field_validator("public_url")
    @classmethod
    def _is_an_origin(cls, url: str | None) -> str | None:
        parts = urlsplit(url or "")
        if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/")):
            raise ValueError("write it like https://becausal.example.com, with no path")
        return url and url.rstrip("/")

    @field_validator("allowed_hosts", mode="before")
    @classmethod
    def _split(cls, hosts: Any) -> Any:
        return hosts.lower().replace(",", " ").split() if isinstance(hosts, str) else hosts

    @property
    def host_names(self) -> set[str]:
        return {"localhost", *self.allowed_hosts, urlsplit(self.public_url or "").hostname or "localhost"}


class OidcSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BECAUSAL_OIDC_", env_ignore_empty=True, frozen=True)

    issuer: str | None = None
    client_id: str = ""
    client_secret: SecretStr = SecretStr("")
    scopes: str = "openid email profile"
    groups_claim: str = "groups"
    roles: Annotated[dict[str, Role], NoDecode] = Field(default_factory=dict)
    """`GROUP=ROLE`, separated by semicolons, since a directory's group names hold commas."""

    @field_validator("roles", mode="before")
    @classmethod
    def _split(cls, roles: Any) -> Any:
        if not isinstance(roles, str):
            return roles
        pairs = [entry.rpartition("=") for entry in roles.split(";") if entry.strip()]
        if not all(group.strip() for group, _, _ in pairs):
            raise ValueError("write it like `staff=reader; analysts=reviewer`")
        return {group.strip(): role.strip().lower() for group, _, role in pairs}

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not self.issuer:
            return self
        issuer = urlsplit(self.issuer)
        if issuer.scheme != "https" and issuer.hostname not in ("localhost", "127.0.0.1"):
            raise ValueError("BECAUSAL_OIDC_ISSUER must begin with https://")
        if not (self.client_id and self.roles):
            raise ValueError("BECAUSAL_OIDC_ISSUER needs BECAUSAL_OIDC_CLIENT_ID and BECAUSAL_OIDC_ROLES too")
        return self

    def role_for(self, groups: list[str]) -> Role | None:
        """The highest that any of them gives."""
        return max((self.roles[g] for g in groups if g in self.roles), key=list(Role).index, default=None)
