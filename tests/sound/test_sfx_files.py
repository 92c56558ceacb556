import tracemalloc

import numpy as np
import pytest

from flyby.base.errors import InputError
from flyby.sound.sfx import decode, read_sfx
from tests.sound.helpers import gsm_decode, sfx_bytes, spoken_frames

FRAME = b"\xd0" + bytes(32)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "line.sfx"


def test_speech_decodes_exactly_as_libgsm_does(path):
    path.write_bytes(sfx_bytes(spoken_frames(), 11025))
    sound = read_sfx(path)
    assert sound.rate == 11025
    assert np.array_equal(decode(sound.frames), gsm_decode(spoken_frames()))


@pytest.mark.parametrize("count", [1, 2, 301])
def test_random_frames_decode_exactly_as_libgsm_does(count):
    frames = np.random.default_rng(count).integers(0, 256, (count, 33), np.uint8)
    frames[:, 0] = frames[:, 0] & 0x0F | 0xD0
    assert np.array_equal(decode(frames), gsm_decode(frames.tobytes()))


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b"", "0 bytes are too few"),
        (sfx_bytes(FRAME)[:19], "19 bytes are too few"),
        (b"RIFF" + sfx_bytes(FRAME)[4:], "not an Outcast SFX file"),
        (sfx_bytes(FRAME).replace(b"\x98\x01", b"\x98\x02"), "not an Outcast SFX file"),
        (sfx_bytes(b""), "holds no sound"),
        (sfx_bytes(FRAME * 2)[:-5], "promises 66 bytes of sound but 61 follow"),
        (sfx_bytes(FRAME) + FRAME, "promises 33 bytes of sound but 66 follow"),
        (sfx_bytes(FRAME + b"\xd0"), "not a whole number of 33-byte frames"),
        (sfx_bytes(FRAME, rate=0), "sample rate, 0 Hz"),
        (sfx_bytes(FRAME, rate=2**32 - 1), "sample rate"),
        (sfx_bytes(FRAME * 2 + bytes(33)), "frame 3 of 3, at byte 86, lacks the GSM signature"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named_along_with_its_file(path, content, fault):
    path.write_bytes(content)
    with pytest.raises(InputError, match=f"line.sfx: .*{fault}"):
        read_sfx(path)


def test_a_header_that_claims_gigabytes_costs_no_memory(path):
    path.write_bytes(sfx_bytes(FRAME, count=33 * 10**8))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="promises 3,300,000,000"):
            read_sfx(path)
        assert tracemalloc.get_traced_memory()[1] < 10**6
    finally:
        tracemalloc.stop()
