"""MP4, WebM and ProRes, encoded in this process."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import av
from av.container import OutputContainer
from av.video.reformatter import Colorspace, VideoReformatter

from flyby.base.errors import MachineError
from flyby.base.files import replacing
from flyby.video.job import SOUND_RATE, Drawn, Job

_BT709 = 1  # as matrix, primaries and transfer alike
_LIMITED_RANGE = 1
_SOUND_BITS = 96_000  # a second


@dataclass(frozen=True)
class _Recipe:
    container: str
    container_options: Mapping[str, str]
    video: str
    video_options: Mapping[str, str]
    audio: str
    pixels: str = "yuv420p"


_MP4 = _Recipe(
    "mp4",
    {"movflags": "+faststart"},  # the index goes first, so that a browser plays as it loads
    "libx264",
    # A short look-ahead: each waiting 4K frame costs tens of megabytes.
    {"crf": "17", "preset": "veryfast", "profile": "high", "rc-lookahead": "10"},
    "aac",
)
_WEBM = _Recipe(
    "webm",
    {},
    "libvpx-vp9",
    # VP9's slower mode makes smaller files, but takes longer than the drawing.
    {
        "crf": "25",
        "b": "0",
        "deadline": "realtime",
        "cpu-used": "7",
        "row-mt": "1",
        "lag-in-frames": "0",
    },
    "libopus",
)
_MOV = _Recipe("mov", {}, "prores", {"profile": "3", "vendor": "apl0"}, "pcm_s16le", "yuv422p10le")


def _write(recipe: _Recipe, job: Job, frames: Iterable[Drawn]) -> None:
    try:
        with (
            replacing(job.path, job.instead) as scratch,
            # An absolute path, as FFmpeg would take "take:2/a.mp4" for a protocol.
            av.open(
                str(scratch.absolute()), "w", recipe.container, dict(recipe.container_options)
            ) as container,
        ):
            _encode(container, recipe, job, frames)
    except (av.FFmpegError, av.codec.codec.UnknownCodecError) as error:
        width, height = job.size
        raise MachineError(
            f"could not encode {job.path} at {width}x{height} with {recipe.video} ({error})."
            " Try a smaller size or another format, or reinstall PyAV from its wheel."
        ) from error


def _encode(container: OutputContainer, recipe: _Recipe, job: Job, frames: Iterable[Drawn]) -> None:
    rate = Fraction(job.fps).limit_denominator(1001)
    video = container.add_stream(recipe.video, rate, dict(recipe.video_options))
    assert isinstance(video, av.VideoStream)
    codec = video.codec_context
    codec.width, codec.height = job.size
    codec.pix_fmt = recipe.pixels
    codec.thread_type = "AUTO"  # whole frames at once, which go on while the next is drawn
    codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
    codec.color_range = _LIMITED_RANGE
    audio = _add_audio(container, recipe.audio) if job.sound else None

    converter, heard = VideoReformatter(), 0
    for number, frame in enumerate(frames):
        rgb = av.VideoFrame.from_ndarray(frame.picture, "rgb24")
        # Left to itself the converter uses BT.601, whatever the stream is tagged as.
        yuv = converter.reformat(rgb, format=recipe.pixels, dst_colorspace=Colorspace.ITU709)
        if hasattr(yuv, "color_primaries"):  # ProRes tags each frame, which older PyAV cannot
            yuv.color_primaries = yuv.color_trc = _BT709
        yuv.pts, yuv.time_base = number, 1 / rate
        container.mux(video.encode(yuv))
        if audio is not None and frame.sound is not None:
            sound = av.AudioFrame.from_ndarray(frame.sound[None], "s16", "mono")
            sound.sample_rate, sound.time_base = SOUND_RATE, Fraction(1, SOUND_RATE)
            sound.pts, heard = heard, heard + len(frame.sound)
            container.mux(audio.encode(sound))
    container.mux(video.encode())
    if audio is not None:
        container.mux(audio.encode())


def _add_audio(container: OutputContainer, codec: str) -> av.AudioStream:
    audio = container.add_stream(codec, SOUND_RATE, layout="mono", bit_rate=_SOUND_BITS)
    assert isinstance(audio, av.AudioStream)
    return audio


write_mp4 = partial(_write, _MP4)
write_webm = partial(_write, _WEBM)
write_mov = partial(_write, _MOV)
