"""The lab, in which the engine is seen step by step and a terrain is designed by hand."""

from importlib.util import find_spec

from flyby.base.errors import MachineError


def check_widgets() -> None:
    if not find_spec("slimgui"):
        raise MachineError(
            "the lab needs slimgui, which has no ready-made package for Intel Macs or Windows on"
            " Arm. `pip install slimgui` builds it with a C++ compiler."
        )
