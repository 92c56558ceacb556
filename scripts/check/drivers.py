"""Draws every mode, quality and view on another Mesa, and compares them with this machine's.

micromamba create -p FOLDER -c conda-forge mesalib libvulkan-loader
python scripts/check/drivers.py FOLDER

It tries that Mesa's llvmpipe, and zink over its Vulkan driver, on both drawing paths. Linux only.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).parents[2]
# A picture's mean difference, in levels of 255. Mipmaps and samples vary by driver.
TOLERANCE = 3.0
NAME = "from flyby.bench.frames import describe_gl; print(describe_gl((1, 1))['renderer'])"


def drivers(mesa: Path, scratch: Path) -> dict[str, dict[str, str]]:
    llvmpipe = {
        "LD_LIBRARY_PATH": str(mesa / "lib"),
        "__EGL_VENDOR_LIBRARY_FILENAMES": str(mesa / "share/glvnd/egl_vendor.d/50_mesa.json"),
        "MESA_SHADER_CACHE_DIR": str(scratch / "cache"),  # another version's would crash it
    }
    zink = {
        "GALLIUM_DRIVER": "zink",
        "MESA_LOADER_DRIVER_OVERRIDE": "zink",
        "LIBGL_ALWAYS_SOFTWARE": "1",
        "VK_ICD_FILENAMES": str(next(mesa.glob("share/vulkan/icd.d/lvp_icd*.json"))),
    }
    return {"llvmpipe": llvmpipe, "zink": llvmpipe | zink}


def python(settings: dict[str, str], *arguments: str | Path) -> str:
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=ROOT, env=os.environ | settings, text=True).strip()


def draw(folder: Path, settings: dict[str, str]) -> dict[str, np.ndarray]:
    folder.mkdir()
    python(settings, "-m", "tests.render.views", folder)
    return {path.stem: np.asarray(Image.open(path), int) for path in folder.glob("*.png")}


def main(mesa: Path) -> int:
    scratch, failed = Path(tempfile.mkdtemp(prefix="flyby-drivers-")), False
    for path in ("sweep", "mesh"):
        ours = draw(scratch / path, {"FLYBY_PATH": path})
        for driver, settings in drivers(mesa, scratch).items():
            renderer = python(settings, "-c", NAME)
            theirs = draw(scratch / f"{path}-{driver}", settings | {"FLYBY_PATH": path})
            apart, worst = max((np.abs(theirs[name] - ours[name]).mean(), name) for name in ours)
            failed |= apart > TOLERANCE or not renderer.startswith(driver)
            print(f"{renderer}, {path}: of {len(ours)}, {worst} differs most, by {apart:.2f}")
    print(f"The pictures are in {scratch}.")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
