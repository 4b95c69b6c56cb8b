import click

from becausal.cli.output import emit, json_option, note, plain, show, show_table
from becausal.cli.server import connect

_FIELDS = "id name role createdAt revokedAt"


@click.group("token")
def command() -> None:
    """Give people and agents access."""


@command.command()
@click.argument("name")
@click.option(
    "--role",
    type=click.Choice(["reader", "contributor", "reviewer", "admin"]),
    default="reader",
    show_default=True,
    help="Each may do all that the ones before it may.",
)
@json_option
def create(name: str, role: str, as_json: bool) -> None:
    """Make a token for NAME. Its secret is shown once."""
    mutation = f"""mutation ($name: String!, $role: Role!) {{
      createToken(name: $name, role: $role) {{ secret token {{ {_FIELDS} }} }}
    }}"""
    made = connect().call(mutation, name=name, role=role)
    if as_json:
        emit({**made["token"], "token": made["secret"]})
    else:
        note(f"Made {made['token']['id']}. Keep this secret; it cannot be shown again:")
        show(made["secret"])


@command.command("list")
@json_option
def list_tokens(as_json: bool) -> None:
    """List the tokens, without their secrets."""
    tokens = connect().call(f"{{ tokens {{ {_FIELDS} }} }}")
    if as_json:
        for token in tokens:
            emit(token)
        return
    rows = (
        [t["id"], t["name"], t["role"], t["created_at"][:10], (t["revoked_at"] or "")[:10]] for t in tokens
    )
    show_table(["Id", "Name", "Role", "Made", "Revoked"], rows)


@command.command()
@click.argument("token_id", metavar="ID")
@json_option
def revoke(token_id: str, as_json: bool) -> None:
    """Stop a token from working."""
    token = connect().call(f"mutation ($id: ID!) {{ revokeToken(id: $id) {{ {_FIELDS} }} }}", id=token_id)
    if as_json:
        emit(token)
    else:
        show(f"Revoked the token of {plain(token['name'])}.")
