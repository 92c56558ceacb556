"""`flyby render TRACK` and `flyby TRACK`."""

import av
import numpy as np
import pytest
from PIL import Image

from flyby.base.errors import FlybyError
from flyby.cli.main import flyby
from flyby.director.tracks.follow import follow
from flyby.director.tracks.take import Filmed, Traced
from flyby.ground import download
from flyby.model.frame import Text
from flyby.model.look import Look
from flyby.viewer.scenes.replay import ReplayScene
from flyby.viewer.scenes.scene import SessionState
from flyby.viewer.session import Session
from tests.desktop import run
from tests.director.tracks.helpers import hairpins, points, way, write
from tests.director.tracks.test_drawing import inked
from tests.viewer.helpers import tap

SMALL = ("--size", "320x180", "--quality", "fast")


@pytest.fixture
def walk(tmp_path, monkeypatch, server):
    """The default source is the test's own server too."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(download, "TERRARIUM", server.url)
    return write(tmp_path / "walk.gpx", points(hairpins(), times=4.0))


def render(*words):
    flyby.main(["render", *map(str, words)], standalone_mode=False)


def picture(*words):
    render(*words, *SMALL, "-o", "a.png")
    with Image.open("a.png") as image:
        return np.asarray(image.convert("RGB"), int)


def test_a_track_becomes_a_silent_film(walk, tiles, server):
    first, *others = sorted(tiles.iterdir())
    words = "--seconds", 3, "--fps", 4, "--time", "real", "-o", "walk.mp4"
    result = run("render", "--ground", first, *others, walk, *SMALL, *words)
    assert result.returncode == 0, result.stderr
    with av.open("walk.mp4") as film:
        assert not film.streams.audio
        assert len(list(film.decode(video=0))) == 12
    assert server.asked == []


def test_one_picture_shows_the_finished_trail_and_each_flag_changes_it(walk, tiles):
    whole, *others = (
        picture(walk, "--ground", tiles, *flags)
        for flags in ([], ["--at", 0], ["--no-hud"], ["--units", "imperial"], ["--time", "real"])
    )
    start, bare, imperial, real = others
    assert inked(whole).sum() > 150 > 30 > inked(start).sum()
    for other in (bare, imperial):
        assert np.array_equal(other[50:110], whole[50:110])
        assert not np.array_equal(other[150:, :160], whole[150:, :160])
    assert abs(real - whole).mean() > 3


def test_ground_is_downloaded_once_and_credited(walk, server, capsys):
    first = picture(walk, "--download")
    said = capsys.readouterr().err
    assert f"downloading {len(server.asked)} of" in said
    assert "courtesy of the U.S. Geological Survey" in said
    server.end()
    assert np.array_equal(picture(walk, "--download"), first)
    assert "downloading" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("walk.gpx", r"needs ground to lie on, at 46\.48.*--ground.*--download"),
        ("walk.gpx --download --ground GROUND", "not both"),
        ("walk.gpx --download --loop", "--loop makes no sense"),
        ("walk.gpx --download --retro", "only faces ahead"),
        ("walk.gpx --download --time real --sun 0,20", "--sun makes no sense"),
        ("walk.gpx --download --terrain nowhere", "nowhere"),
        ("walk.gpx --download -o missing/a.mp4", "cannot write"),
        ("walk.gpx --download tiles.example", "http or https"),
        ("walk.gpx far.gpx", "one at a time"),
        ("far.gpx --download --time real", "no believable times"),
        ("far.gpx --ground GROUND", "outside the ground: the track spans 46.9"),
        ("GROUND --time real", "from a track"),
        ("GROUND --download", "without a track"),
        ("GROUND --units imperial", "without a track"),
    ],
)
def test_what_cannot_be_filmed_is_refused_before_any_request(walk, tiles, server, words, said):
    write(walk.with_name("far.gpx"), points(way([(5e4, 5e4), (5e4, 5.1e4)], 50.0), times=None))
    with pytest.raises(FlybyError, match=said):
        render("-o", "a.mp4", *(tiles if word == "GROUND" else word for word in words.split()))
    assert server.asked == []


def test_the_window_plays_a_track_and_seeks_in_it(walk, tiles, desktop):
    desktop.start(walk, "--ground", tiles)
    desktop.key("Up")
    desktop.wait(lambda: inked(desktop.screen()).sum() > 250, "the whole trail")
    desktop.finish()


def test_the_windows_keys_work_over_a_track(world, climb, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flyover = follow(world, climb).at
    scene = ReplayScene(SessionState(), Traced(Filmed(flyover, Look()), flyover.pace), {})
    session = Session(scene, print, muted=True)

    def after(*keys):
        tap(session, *keys)
        return [mark.text for mark in session.frame().marks if isinstance(mark, Text)]

    assert "A walk" in after("Right", "Right", "T", "Y", "B")
    assert "A walk" not in after("X")  # the 1988 picture cannot show a track
    assert "A walk" in after("X")
    after("P", "K")
    assert session.frame().view.trace.along > 0
