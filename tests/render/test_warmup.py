"""What is compiled, and when."""

import sys
from pathlib import Path

import flyby
from flyby.model.look import Look
from flyby.render.warmup import ground_uses, jobs_for, picture_uses
from tests.desktop import run

LIST_KERNELS = Path(__file__).parents[2] / "scripts" / "list_kernels.py"


def kernels(uses):
    return {job.name.split(":")[1] for job in jobs_for(uses)}


def test_the_table_is_up_to_date_and_each_kernel_has_one_signature():
    result = run(LIST_KERNELS, "--check", command=[sys.executable])
    assert (result.returncode, result.stderr) == (0, "")


def test_a_use_takes_only_what_it_needs():
    world = flyby.World()
    ground = kernels(ground_uses(world))
    lines = kernels(picture_uses(world, Look("wireframe"), "fine", "sweep"))
    on_a_card = kernels(picture_uses(world, Look(), "fine", "mesh"))
    assert "fill_channels" in ground and ground < lines and ground < on_a_card
    assert "paint_ground" in on_a_card - lines and "sweep" not in on_a_card | lines


def test_eroded_land_compiles_only_the_relief_that_it_has():
    tour, canyon, desert = (
        kernels(ground_uses(flyby.World(name))) for name in ("tour", "canyon", "desert")
    )
    assert desert - canyon == {"add_dune_fields"}
    assert tour - desert == {"add_spire_clusters", "border_shares"}


def test_a_warm_start_loads_every_kernel_and_not_the_compiler():
    code = """
import pkgutil, sys
from flyby.render.warmup import jobs_for, warm_up
warm_up()
print({len(pkgutil.resolve_name(job.name).signatures) for job in jobs_for()})
print("numba.np.arraymath" in sys.modules)
"""
    assert run("-c", code, command=[sys.executable]).stdout.split() == ["{1}", "False"]
