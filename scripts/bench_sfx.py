"""Time `flyby sfx` against a bare soundfile decode-and-write loop, start-up aside.

python scripts/bench_sfx.py [FILES]
"""

import io
import statistics
import struct
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
import soundfile

from flyby.cli.commands.sfx import sfx
from flyby.sound.block import built_in_block
from flyby.sound.speech import ship_speech

RATE = 22050  # Hz
SECONDS = 3
ROUNDS = 3
TARGET = 1.5
GSM = {"format": "RAW", "subtype": "GSM610"}


def make_files(folder, count):
    speech = np.resize(ship_speech("galaxy map").render(built_in_block(), RATE), RATE * SECONDS)
    soundfile.write(frames := io.BytesIO(), speech, RATE, **GSM)
    header = struct.pack("<IIfII", 0x98765432, 1, 1.0, len(frames.getvalue()), RATE)
    for number in range(count):
        (folder / f"{number}.sfx").write_bytes(header + frames.getvalue())


def bare(source, destination):
    for path in source.iterdir():
        data = path.read_bytes()[20:]
        samples, _ = soundfile.read(
            io.BytesIO(data),
            len(data) // 33 * 160,
            dtype="int16",
            samplerate=RATE,
            channels=1,
            **GSM,
        )
        soundfile.write(destination / f"{path.stem}.wav", samples, RATE)


def flyby(source, destination):
    with redirect_stdout(io.StringIO()):
        sfx.main([str(source), "-o", str(destination)], standalone_mode=False)


def timed(convert, source):
    """Seconds on the wall and of CPU."""
    with tempfile.TemporaryDirectory() as destination:
        wall, cpu = time.perf_counter(), time.process_time()
        convert(source, Path(destination))
        return time.perf_counter() - wall, time.process_time() - cpu


def main(count):
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder)
        make_files(source, 1)
        timed(flyby, source)  # does the imports
        make_files(source, count)
        rounds = [(timed(bare, source), timed(flyby, source)) for _ in range(ROUNDS)]
    print(f"{count} files of {SECONDS} s, median of {ROUNDS} rounds; target {TARGET} on the wall")
    ratios = []
    for clock, name in enumerate(("wall", "CPU")):
        base, ours = (statistics.median(r[side][clock] for r in rounds) for side in (0, 1))
        ratios.append(ours / base)
        print(f"{name:<5}bare loop {base:.2f} s, flyby sfx {ours:.2f} s, ratio {ours / base:.2f}")
    return 0 if ratios[0] <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 2000))
