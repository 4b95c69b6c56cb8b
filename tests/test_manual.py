import re
from pathlib import Path

import click

from becausal.cli.main import becausal, run

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")

    assert broken == []


def test_the_reference_lists_every_command():
    table = (ROOT / "docs/reference.md").read_text().partition("With `--json`")[0]

    assert set(re.findall(r"`(\w+)`", table)) == set(becausal.list_commands(click.Context(becausal)))


def unknown_words(words):
    command, context = becausal, click.Context(becausal)
    while words and isinstance(command, click.Group) and re.fullmatch(r"[a-z][a-z-]*", words[0]):
        if (command := command.get_command(context, words[0])) is None:
            return words[:1]
        words = words[1:]
    flags = {flag for option in command.params for flag in (*option.opts, *option.secondary_opts)}
    return [word for word in words if re.fullmatch(r"--[a-z-]+", word) and word not in {*flags, "--help"}]


def test_every_command_and_flag_that_the_manual_shows_exists():
    shown = {
        line
        for page in PAGES
        for line in re.findall(r"(?:^|`)becausal ([^`#&|;\n]+)", page.read_text(), re.M)
    }

    assert len(shown) > 50
    assert {line: words for line in shown if (words := unknown_words(line.split()))} == {}


def test_the_shell_completes_commands(monkeypatch, capsys):
    assert run(["completion", "zsh"]) == 0 and "_BECAUSAL_COMPLETE=zsh_complete" in capsys.readouterr().out

    monkeypatch.setenv("COMP_WORDS", "becausal model app")
    monkeypatch.setenv("COMP_CWORD", "2")
    click.shell_completion.shell_complete(becausal, {}, "becausal", "_BECAUSAL_COMPLETE", "bash_complete")
    assert capsys.readouterr().out.split() == ["plain,approve"]
