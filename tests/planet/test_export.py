import json
from xml.etree import ElementTree

import numpy as np
import pytest

from flyby.base.errors import InputError
from flyby.planet.export import write_json, write_svg
from flyby.planet.planet import make_planet

SEED = '<b>&"é]]>'


@pytest.fixture(scope="module")
def planet():
    return make_planet(SEED, 0.015)


def test_json_holds_the_geometry_exactly(planet, tmp_path):
    write_json(planet, tmp_path / "planet.json")
    document = json.loads((tmp_path / "planet.json").read_bytes())
    assert (document["seed"], document["rocket_radius"]) == (SEED, 0.015)
    assert np.array_equal(document["triangles"], planet.triangles)
    for key in ("polygons", "accessible"):
        assert document[key] == [ring.tolist() for ring in getattr(planet, key)]
    assert [(tuple(s["position"]), s["kind"], s["score"]) for s in document["sites"]] == [
        (site.position, site.kind, site.score) for site in planet.sites
    ]


@pytest.mark.parametrize("edges", [False, True])
def test_svg_labels_each_site_and_keeps_the_seed_as_text(planet, tmp_path, edges):
    write_svg(planet, tmp_path / "planet.svg", edges=edges)
    svg = ElementTree.parse(tmp_path / "planet.svg")
    assert svg.findtext("{*}title") == f"{planet.name}, seed {SEED}"
    labels = [label.text for label in svg.findall("{*}g[@class='site']/{*}text")]
    assert labels == [site.kind for site in planet.sites]
    assert svg.find(".//*[@id='rock']").get("d").count("Z") == len(planet.polygons)
    assert (svg.find(".//*[@id='triangles']") is not None) == edges


@pytest.mark.parametrize("write", [write_json, write_svg])
def test_a_missing_folder_is_reported_and_nothing_is_left(planet, tmp_path, write):
    with pytest.raises(InputError, match="folder that exists"):
        write(planet, tmp_path / "missing" / "planet")
    assert list(tmp_path.iterdir()) == []
