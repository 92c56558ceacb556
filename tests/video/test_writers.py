import errno
import os
import tempfile
from pathlib import Path
from types import SimpleNamespace

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from flyby.base.errors import InputError, MachineError
from flyby.video.encoder_queue import write_in_background
from flyby.video.job import SOUND_RATE, Drawn, Job
from flyby.video.outputs import output_for
from tests.recording.helpers import weaving
from tests.video.helpers import difference, pictures_of, sound_of

MOVIES = ["a.mp4", "a.webm", "a.mov"]


def write(path, pictures, fps=30, sounds=None):
    height, width, _ = pictures[0].shape
    job = Job(path, (width, height), "fast", fps, False, sounds is not None)
    sounds = [None] * len(pictures) if sounds is None else sounds
    frames = (Drawn(weaving(0), *frame) for frame in zip(pictures, sounds, strict=True))
    output_for(path).load_writer()(job, frames)


def plain(colour):
    return np.full((32, 48, 3), colour, np.uint8)


@pytest.mark.parametrize("name", MOVIES)
@pytest.mark.parametrize(
    ("colour", "bt709"),
    [((255, 0, 0), (63, 102, 240)), ((0, 255, 0), (173, 42, 26)), ((0, 0, 0), (16, 128, 128))],
)
def test_colours_are_bt709_in_fact_and_by_their_tags(tmp_path, name, colour, bt709):
    write(tmp_path / name, [plain(colour)] * 2)
    with av.open(str(tmp_path / name)) as container:
        frame, codec = next(container.decode(video=0)), container.streams.video[0].codec_context
        tags = (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range)
    deep = name == "a.mov"
    assert (frame.format.name, tags) == ("yuv422p10le" if deep else "yuv420p", (1, 1, 1, 1))
    firsts = [np.frombuffer(plane, "<u2" if deep else "u1")[0] for plane in frame.planes]
    assert np.divide(firsts, 4 if deep else 1) == pytest.approx(bt709, abs=2)


def test_a_mov_is_prores_hq_with_plain_sound(tmp_path):
    write(tmp_path / "a.mov", [plain(9)], sounds=np.zeros((1, 1600), np.int16))
    with av.open(str(tmp_path / "a.mov")) as container:
        video, audio = (stream.codec_context for stream in container.streams)
        assert (video.name, video.codec_tag, audio.name) == ("prores", "apch", "pcm_s16le")


@pytest.mark.parametrize("name", [*MOVIES, "a.gif", "a.png", "a.jpg"])
def test_a_file_that_a_player_holds_open_leaves_the_new_one_beside_it(tmp_path, monkeypatch, name):
    def as_on_windows(source, target):
        raise PermissionError(errno.EACCES, "Access is denied")

    (tmp_path / name).write_text("earlier")
    monkeypatch.setattr(Path, "replace", as_on_windows)
    kept = tmp_path / name.replace("a", "a-2", 1)
    with pytest.raises(MachineError, match=f"kept as {kept}"):
        write(tmp_path / name, [plain(200)])
    assert difference(pictures_of(kept), [plain(200)]) < 3
    assert (tmp_path / name).read_text() == "earlier"


@pytest.mark.parametrize("name", [*MOVIES, "a.gif", "a.png", "a.jpg"])
def test_a_symbolic_link_is_written_through(tmp_path, name):
    (tmp_path / name).symlink_to(f"real-{name}")
    write(tmp_path / name, [plain(200)])
    assert difference(pictures_of(tmp_path / f"real-{name}"), [plain(200)]) < 3


def test_a_denied_folder_is_tried_once_even_on_windows(tmp_path, monkeypatch):
    tries = []

    def deny(path, *_, **__):
        tries.append(path)
        assert len(tries) == 1
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "open", deny)
    # There, tempfile takes a denial for a name in use, and tries the next.
    monkeypatch.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    with pytest.raises(InputError, match="Access is denied"):
        output_for(tmp_path / "a.mp4")


def test_an_mp4_is_h264_with_its_index_first(tmp_path):
    write(tmp_path / "a.mp4", [plain(9)] * 3, fps=29.97)
    data = (tmp_path / "a.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open(str(tmp_path / "a.mp4")) as container:
        video = container.streams.video[0]
        assert (video.codec_context.name, video.frames) == ("h264", 3)
        assert float(video.average_rate) == pytest.approx(29.97)


@pytest.mark.parametrize("name", MOVIES)
def test_a_bang_is_heard_with_its_flash(tmp_path, name):
    sounds = np.zeros((30, SOUND_RATE // 30), np.int16)
    sounds[20] = 20_000 * np.sin(np.arange(sounds.shape[1]) / 8)
    write(tmp_path / name, [plain(255 * (n == 20)) for n in range(30)], sounds=sounds)
    with av.open(str(tmp_path / name)) as container:
        [flash] = [
            f.time for f in container.decode(video=0) if f.to_ndarray(format="rgb24").max() > 200
        ]
    bang = np.argmax(np.abs(sound_of(tmp_path / name)) > 0.3) / SOUND_RATE
    assert flash == pytest.approx(20 / 30, abs=0.01)
    assert bang == pytest.approx(flash, abs=0.003)


def test_a_gif_loops_keeps_time_and_follows_a_change_of_colours(tmp_path):
    y, x = np.mgrid[:64, :96]
    warm = np.dstack([150 + x, 2 * y, x // 2]).astype(np.uint8)
    pictures = [warm] * 3 + [warm[..., ::-1].copy()] * 3
    write(tmp_path / "a.gif", pictures)
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.info["loop"] == 0
        assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) == 200
    assert max(map(difference, pictures_of(tmp_path / "a.gif"), pictures)) < 3


def test_a_gif_keeps_a_few_colours_exactly(tmp_path):
    noise = np.random.default_rng(0)
    pictures = [noise.integers(256, size=(n, 3), dtype=np.uint8) for n in (1, 16, 3, 200)]
    pictures = [colours[noise.integers(len(colours), size=(32, 48))] for colours in pictures]
    write(tmp_path / "a.gif", pictures)
    assert np.array_equal(pictures_of(tmp_path / "a.gif"), pictures)


@pytest.mark.parametrize("name", ["take:2/vol d'été 100%.MP4", "take:2/100%s-%03d.png"])
def test_a_path_is_never_read_as_a_protocol_or_a_format(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path("take:2").mkdir()
    write(Path(name), [plain(9)])
    assert list(Path("take:2").iterdir()) == [Path(name.replace("%03d", "000"))]


def test_drawing_runs_only_a_few_frames_ahead_of_a_writer():
    made, leads = [], []

    def items():
        for number in range(500):
            made.append(number)
            yield number

    write_in_background(
        items(), lambda arrivals: leads.extend(len(made) - number for number in arrivals)
    )
    assert len(leads) == 500
    assert max(leads) <= 5


def test_a_writer_that_fails_stops_the_drawing():
    def fail(arrivals):
        raise MachineError("full")

    items = iter(range(500))
    with pytest.raises(MachineError, match="full"):
        write_in_background(items, fail)
    assert next(items) < 10
