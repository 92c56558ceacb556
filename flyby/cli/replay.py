"""`flyby replay`: play a recording in the window."""

from pathlib import Path
from typing import Any

import click

from flyby.base.size import Size
from flyby.cli import options
from flyby.model.look import AUTO


@click.command()
@click.argument("recording", type=Path)
@options.picture_options
@options.fullscreen_option
@options.mute_option
def replay(
    recording: Path,
    size: Size,
    quality: str | None,
    fullscreen: bool,
    mute: bool,
    **look: Any,
) -> None:
    """Play a recorded flight, with pause, seek and live switching of modes."""
    from flyby.recording.reader import open_recording
    from flyby.viewer.loop import run
    from flyby.viewer.replay import ReplayScene
    from flyby.viewer.scene import SessionState
    from flyby.viewer.session import Session
    from flyby.viewer.window import NoDisplayError

    take = open_recording(recording)
    if take.warning:
        options.notice(take.warning)
    chosen = {name: value for name, value in look.items() if value is not None}
    scene = ReplayScene(SessionState(notice=take.warning), take, chosen)
    try:
        run(lambda: Session(scene, options.notice, muted=mute), size, quality or AUTO, fullscreen)
    except NoDisplayError as error:
        raise NoDisplayError(f"{error} `flyby render FILE -o flight.mp4` needs none.") from None
