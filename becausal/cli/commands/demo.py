import os
import shlex
import sys
from contextlib import redirect_stdout

import click

from becausal import stack
from becausal.cli import tour
from becausal.cli.commands.open import sign_in_link
from becausal.cli.output import json_option, show
from becausal.stack.home import Home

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
    """Tour the whole loop on the documents of a fictional company, and end with a link to its pages.

    It uses a home of its own unless BECAUSAL_HOME is set, and never a remote server.
    """
    _forget_other_stores()
    own_home = None if os.environ.get("BECAUSAL_HOME") else _move_to_own_home()
    asking = ("ask", tour.QUESTION, "--domain", tour.DOMAIN)
    told = sys.stderr if as_json else sys.stdout
    try:
        with redirect_stdout(told):
            tour.build_a_model()
            tour.close_the_loop()
            tour.debate()
            tour.announce("And this is what the model says.", *asking)
        tour.run(*asking, *(["--json"] if as_json else []))
        with redirect_stdout(told):
            _say_what_next(own_home)
    except BaseException:
        if own_home:
            stack.stop(own_home)
        raise


def _forget_other_stores() -> None:
    """Fiction must never land in a shared store, whatever the environment points at."""
    for name in [name for name in os.environ if name.startswith(_OTHER_STORES)]:
        del os.environ[name]


def _move_to_own_home() -> Home:
    usual = Home.from_environment().path
    os.environ["BECAUSAL_HOME"] = str(usual.with_name(f"{usual.name}-demo"))
    return Home.from_environment()


def _say_what_next(own_home: Home | None) -> None:
    there = f"BECAUSAL_HOME={shlex.quote(str(own_home.path))} " if own_home else ""
    show("\nTo try your own files:", style="bold")
    show(_NEXT_STEPS)
    show("\nThe demo's servers are still running. For a new link, and to stop them:", style="bold")
    show(f"  {there}becausal open\n  {there}becausal down")
    show("\nThe two dossiers wait for you in the inbox. This link signs you in, once:", style="bold")
    show(f"  {sign_in_link()}")
