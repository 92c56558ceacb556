"""The manual's examples, commands and links hold."""

import os
import re
import shlex
import sys
from pathlib import Path

import click
import pytest

from flyby.cli.main import flyby
from tests.desktop import run

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def found(pattern):
    flags = re.MULTILINE | re.DOTALL
    return [(path, hit) for path, text in PAGES.items() for hit in re.findall(pattern, text, flags)]


@pytest.mark.parametrize("page", ["python", "exports", "terrains"])
def test_a_pages_examples_run_in_order(page, tmp_path):
    """Python blocks, and the commands that write a file."""
    text = PAGES[ROOT / "docs" / f"{page}.md"]
    shell = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, block in re.findall(
        r"^```(python|sh)\n(.*?)^```", text, re.MULTILINE | re.DOTALL
    ):
        if language == "sh":
            block = "\n".join(re.findall(r"^.* (?:-o|>) .*$", block, re.MULTILINE))
        command = [sys.executable, "-c"] if language == "python" else ["bash", "-ec"]
        result = run(block, command=command, cwd=tmp_path, **shell)
        assert result.returncode == 0, result.stderr
    assert list(tmp_path.iterdir())


def test_every_command_shown_is_accepted():
    blocks = "".join(block for _, block in found(r"^```sh\n(.*?)^```"))
    lines = re.findall(r"^(?:flyby|scripts/fly) ([^>\n]*)", blocks, re.MULTILINE)
    assert len(lines) > 20
    for line in lines:
        first, *rest = words = shlex.split(line, comments=True)
        if first.startswith("-"):
            flyby.make_context("flyby", words)
        else:
            flyby.get_command(click.Context(flyby), first).make_context(first, rest)


def test_every_link_and_path_leads_somewhere():
    links = [path.parent / link for path, link in found(r"\]\((?!http)([^)#]+)")]
    paths = [ROOT / name for _, name in found(r"`((?:flyby|shaders|scripts|tests)/[\w/.-]+)`")]
    assert [path for path in links + paths if not path.exists()] == []
    assert set(ROOT.glob("docs/*.md")) <= set(links)
