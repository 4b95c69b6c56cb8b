"""becausal completion"""

import click
from click.shell_completion import get_completion_class

from becausal.cli.output import emit, json_option


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@json_option
def command(shell: str, as_json: bool) -> None:
    """Print the script that makes Tab complete commands and flags.

    \b
    bash, zsh:  eval "$(becausal completion bash)"    in ~/.bashrc, or with zsh in ~/.zshrc
    fish:       becausal completion fish > ~/.config/fish/completions/becausal.fish
    """
    completer = get_completion_class(shell)
    assert completer is not None
    script = completer(
        click.get_current_context().find_root().command, {}, "becausal", "_BECAUSAL_COMPLETE"
    ).source()
    if as_json:
        emit({"shell": shell, "script": script})
    else:
        print(script)
