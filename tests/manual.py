"""Runs a page's examples in order, in the current folder: `python -m tests.manual PAGE`.

Films are made tiny and with few frames, and a window is closed after its first picture.
"""

import re
import shlex
import sys
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

from flyby.cli.main import flyby
from flyby.viewer.window import Window

# Setting up and testing, which CI does itself.
NOT_FLYBY = ("scripts/test", "pip install ", "source ")


def examples(page):
    text = page.read_text(encoding="utf-8")
    return re.findall(r"^```(python|sh)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def shrunk(words):
    if words[:1] == ["bench"]:
        return [*words, "--size", "64x36", "--frames", "2"]
    if words[:1] == ["scout"]:
        return [*words, "--size", "64x36"]
    if words[:1] == ["render"]:
        moves = not words[words.index("-o") + 1].endswith((".png", ".jpg"))
        return [*words, "--size", "96x54", *(["--fps", "1", "--quality", "fast"] if moves else [])]
    return words


def run_command(line):
    program, *words = shlex.split(line, comments=True)
    assert program in ("flyby", "scripts/fly"), line
    with ExitStack() as stack:
        if ">" in words:
            *words, _, name = words
            stack.enter_context(redirect_stdout(stack.enter_context(Path(name).open("w"))))
        assert not flyby.main(shrunk(words), standalone_mode=False), line


if __name__ == "__main__":
    Window.closing = True
    for language, block in examples(Path(sys.argv[1])):
        if language == "python":
            exec(block, {})
        else:
            for line in block.splitlines():
                if line and not line.startswith(NOT_FLYBY):
                    run_command(line)
