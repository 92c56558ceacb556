"""The manual's examples, commands and links hold."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.desktop import run
from tests.director.tracks import helpers as tracks
from tests.manual import examples
from tests.sound.helpers import sfx_bytes, spoken_frames

ROOT = Path(__file__).resolve().parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def found(pattern):
    flags = re.MULTILINE | re.DOTALL
    return [(path, hit) for path, text in PAGES.items() for hit in re.findall(pattern, text, flags)]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda p: p.stem)
def test_a_pages_examples_run_in_order(page, tmp_path, display):
    for folder in ("recordings", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "outcast" / "voices").mkdir(parents=True)
    for name in ("line.sfx", "outcast/voices/a.sfx"):
        (tmp_path / name).write_bytes(sfx_bytes(spoken_frames()))
    tracks.write_tiles(tmp_path / "alps")
    tracks.write(tmp_path / "hike.gpx", tracks.points(tracks.hairpins(), times=4.0))
    command = [sys.executable, "-m", "tests.manual"]
    result = run(page, command=command, cwd=tmp_path, DISPLAY=display, PYTHONPATH=str(ROOT))
    assert result.returncode == 0, result.stderr


def test_every_link_and_path_leads_somewhere():
    links = [path.parent / link for path, link in found(r"\]\((?!http)([^)#]+)")]
    paths = [ROOT / name for _, name in found(r"`((?:flyby|shaders|scripts|tests)/[\w/.-]+)`")]
    assert [path for path in links + paths if not path.exists()] == []
    assert set(ROOT.glob("docs/*.md")) <= set(links)


def test_every_link_to_a_heading_finds_it():
    headings = {
        (path, re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-"))
        for path, title in found(r"^#+ ([^\n]+)")
    }
    links = {
        ((path.parent / page).resolve() if page else path, heading)
        for path, (page, heading) in found(r"\]\((?!http)([^)#]*)#([^)]+)\)")
    }
    assert links and links <= headings
