"""PNG pictures whose text holds what is needed to draw their view again."""

import os
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from flyby.base.errors import InputError, choose
from flyby.base.png import save_png
from flyby.base.size import Size
from flyby.ground.world import world_of
from flyby.model.look import QUALITIES
from flyby.model.moment import Moment
from flyby.recording.format import check_flag, check_table, from_line, to_line
from flyby.recording.grounds import Grounds
from flyby.recording.media import KEYWORD, media_kind
from flyby.recording.migration import Migration
from flyby.recording.poses import POSE_KEYS, read_pose
from flyby.recording.state import read_header
from flyby.recording.transcript import header_table, pose_table


@dataclass(frozen=True)
class Screenshot:
    moment: Moment
    size: Size
    quality: str | None
    hud: bool


def save_screenshot(
    path: str | os.PathLike[str],
    picture: NDArray[np.uint8],
    moment: Moment,
    *,
    quality: str | None = None,
    hud: bool = False,
) -> None:
    """`picture` is (height, width, 3), top row first. `quality` and `hud` say how it was drawn."""
    view = {
        "header": Grounds(path).named(header_table(moment)),
        "pose": pose_table(0.0, moment, rounded=False),
        "quality": quality,
        "hud": hud,
    }
    save_png(Path(path), picture, {KEYWORD: to_line(view).strip()})


def open_screenshot(path: str | os.PathLike[str]) -> Screenshot:
    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(path, formats=["PNG"]) as image,
        ):
            if KEYWORD not in image.info:
                image.load()  # editors move the text behind the pixels
            text, size = image.info.get(KEYWORD), image.size
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        if (kind := media_kind(Path(path))) not in (None, "a PNG picture"):
            raise InputError(
                f"{path} is {kind}, which holds no flyby view. Give the PNG that flyby saved."
            ) from None
        cause = getattr(error, "strerror", None) or "it is not a sound PNG file"
        raise InputError(f"cannot read {path}: {cause}. Give a screenshot from flyby.") from None
    if not isinstance(text, str):
        raise InputError(
            f"{path} holds no flyby view: flyby did not make it, or an editor dropped its text."
            " Give the original screenshot."
        )
    try:
        view = from_line(text)
        state = read_header(
            Migration(view.get("header") if isinstance(view, dict) else None).header, Grounds(path)
        )
        check_table("the view", view, ("header", "pose", "quality", "hud"), ("pose",))
        pose = dict(
            zip(POSE_KEYS, read_pose(check_table("a pose", view["pose"], POSE_KEYS)), strict=True)
        )
        quality = view.get("quality")
        return Screenshot(
            state.moment(world_of(state.land), pose),
            size,
            None if quality is None else choose(quality, QUALITIES, "quality"),
            check_flag("hud", view.get("hud", False)),
        )
    except InputError as error:
        raise InputError(f"{path}, in its {KEYWORD!r} text: {error}") from None
