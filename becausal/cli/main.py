"""The entry point: finds the command, and turns errors into one line and an exit code."""

import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence

import click

from becausal.cli import commands
from becausal.schema.errors import BecausalError, CallerError

_CALLERS_MISTAKE = 2
_INTERRUPTED = 130


class _Commands(click.Group):
    """Imports only the command that is run, so each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(found.name for found in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="becausal")
def becausal() -> None:
    """Turn documents into a cited causal model, and answer decision questions from it.

    Start with `becausal demo`. Every command takes --json.
    """


def run(arguments: Sequence[str]) -> int:
    try:
        code = becausal.main(_json_last(arguments), prog_name="becausal", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return _CALLERS_MISTAKE
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "becausal"
        return _fail(f"{error.format_message()} See `{path} --help`.", _CALLERS_MISTAKE)
    except click.ClickException as error:
        return _fail(error.format_message(), _CALLERS_MISTAKE)
    except click.Abort:
        return _INTERRUPTED
    except BecausalError as error:
        return _fail(str(error), _CALLERS_MISTAKE if isinstance(error, CallerError) else 1)
    return code if isinstance(code, int) else 0


def _json_last(arguments: Sequence[str]) -> list[str]:
    """`--json` belongs to the last command, wherever before `--` it was typed."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    options = [word for word in arguments[:end] if word != "--json"]
    return [*options, *(["--json"] if len(options) < end else []), *arguments[end:]]


def _fail(message: str, code: int) -> int:
    line = "".join(char if char.isprintable() else " " for char in message)
    print(f"becausal: {line}", file=sys.stderr)
    return code


def main() -> None:
    try:
        sys.exit(run(sys.argv[1:]))
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
