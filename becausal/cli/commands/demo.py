import os
import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from becausal import stack
from becausal.cli.output import console, json_option
from becausal.cli.server import connect
from becausal.stack.home import Home

_COMPANY = Path(__file__).parent.parent / "demo_company"
_DOMAIN = "demo-pricing"
_QUESTION = "Should we raise prices 8% next quarter?"
_OTHER_STORES = ("BECAUSAL_URL", "BECAUSAL_TOKEN", "BECAUSAL_FILES_URL", "NEO4J_", "REDIS_URL")
_NEXT_STEPS = """\
  becausal ingest PATH/TO/DOCUMENTS
  becausal model build sales --outcome revenue
  becausal model show sales-v1
  becausal model approve sales-v1
  becausal ask "What happens to revenue if we raise prices?\""""


@click.command("demo")
@json_option
def command(as_json: bool) -> None:
    """Run the main job on the documents of a fictional company.

    It uses a home of its own, and stops it afterwards, unless BECAUSAL_HOME is set.
    """
    own_home = None if os.environ.get("BECAUSAL_HOME") else _move_to_own_home()
    try:
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            _prepare()
            _announce("Now the question.", "ask", _QUESTION, "--domain", _DOMAIN)
        _run("ask", _QUESTION, "--domain", _DOMAIN, *(["--json"] if as_json else []))
        _say_what_next(own_home, as_json)
    finally:
        if own_home:
            stack.stop(own_home)


def _move_to_own_home() -> Home:
    """Fiction must never land in a real store, whatever the environment points at."""
    for name in [name for name in os.environ if name.startswith(_OTHER_STORES)]:
        del os.environ[name]
    usual = Home.from_environment().path
    os.environ["BECAUSAL_HOME"] = str(usual.with_name(f"{usual.name}-demo"))
    return Home.from_environment()


def _prepare() -> None:
    _step(
        "Tallowmere Software is fictional. First, a year of its documents.",
        "ingest",
        str(_COMPANY / "archive"),
    )
    versions = connect().call("{ models(first: 1000) { nodes { version status } } }")["nodes"]
    if not any(one["status"] == "active" and one["version"].startswith(f"{_DOMAIN}-v") for one in versions):
        scope = ("--outcome", "revenue", "--outcome", "churn", "--constraint", "churn below 3%")
        _step("Its claims become a draft model.", "model", "build", _DOMAIN, *scope)
        _step("A person would review this draft, and then approve it.", "model", "approve", _DOMAIN)
    _step("After the approval, some news arrives.", "ingest", str(_COMPANY / "news"))


def _step(why: str, *arguments: str) -> None:
    _announce(why, *arguments)
    _run(*arguments)


def _announce(why: str, *arguments: str) -> None:
    typed = shlex.join(["becausal", *(word.replace(str(_COMPANY), "demo") for word in arguments)])
    console().print(f"\n{why}", style="bold")
    console().print(f"$ {typed}", style="cyan", soft_wrap=True)


def _run(*arguments: str) -> None:
    click.get_current_context().find_root().command.main(arguments, "becausal", standalone_mode=False)


def _say_what_next(own_home: Home | None, as_json: bool) -> None:
    screen = console(stderr=as_json)
    there = f"BECAUSAL_HOME={shlex.quote(str(own_home.path))} " if own_home else ""
    screen.print("\nLook around the demo:", style="bold")
    screen.print(f"  {there}becausal model show {_DOMAIN}", soft_wrap=True)
    screen.print("\nThen try your own files:", style="bold")
    screen.print(_NEXT_STEPS)
