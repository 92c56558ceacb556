"""Whatever a public name is given, it works or raises a FlybyError of a line or two."""

import inspect
import math
import signal
from fractions import Fraction
from operator import attrgetter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import flyby
from tests.director.tracks import helpers as tracks

WORLD = flyby.World("plains", 7, wraps=True)
CAMERA = flyby.Camera()
LEG = flyby.Leg(0, (flyby.Terrain(),))
SIZE = (16, 10)

# A good value for each argument that has no default, or whose default is costly.
GOOD = {
    "k": 1, "curve": 1, "first": 0, "count": 1, "x": 3, "altitude": 5, "distance": 4, "size": SIZE,
    "left": 0, "right": 9, "near": 0, "far": 9, "world": WORLD, "camera": CAMERA, "leg": LEG,
    "legs": (LEG,), "first_curve": 0, "terrains": LEG.terrains, "keys": {0: CAMERA, 1: CAMERA},
    "cameras": [CAMERA], "path": "a.png", "quality": "fast", "mode": "wireframe",
}  # fmt: skip
ODD = [
    None, True, -1, 0, 3.0, 2.5, math.nan, math.inf, -1e300, 10**30, 10**400, 1j, Fraction(1, 3),
    "", "7", "a\0b", b"7", (), [None], (1, 2), (math.nan, "a"), [[1], [2, 3]], {}, {None: None},
    np.float32("nan"), np.array([]), np.arange(2), np.ones((3, 3)), object(), int, CAMERA,
]  # fmt: skip
ODD_FLAGS = [None, np.arange(2)]  # nearly anything else is true, and costs a picture
VALUES = st.recursive(
    st.sampled_from(ODD),
    lambda inner: st.tuples(inner, inner) | st.lists(inner) | st.dictionaries(st.floats(), inner),
    max_leaves=4,
)


def public_names():
    for name in flyby.__all__:
        thing = getattr(flyby, name)
        if callable(thing) and thing not in (flyby.FlybyError, flyby.Track):
            yield name
        if thing is flyby.Track:
            yield "Track.read"  # the only way to make one
        elif inspect.isclass(thing):
            for method, member in vars(thing).items():
                takes = inspect.isfunction(member) and len(inspect.signature(member).parameters) > 1
                if takes and not method.startswith("_"):
                    yield f"{name}.{method}"


def parameters(name):
    """Each one's name, and the odd values to try in it."""
    return {
        key: ODD_FLAGS if isinstance(parameter.default, bool) else ODD
        for key, parameter in inspect.signature(attrgetter(name)(flyby)).parameters.items()
        if key != "self"
    }


PLACES = [
    (name, key) for name in public_names() for key, odd in parameters(name).items() if odd is ODD
]


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    """Calls a name with good arguments, apart from those given."""

    def give_up(*_):
        raise TimeoutError("it neither finished nor was refused")

    def call(name, owner=None, /, **changes):
        kind, _, method = name.partition(".")
        owner = owner or owners.get(name) or owners.get(kind)
        function = getattr(owner, method) if method else getattr(flyby, name)
        good = GOOD | own.get(name, own.get(kind, {}))
        arguments = {key: good[key] for key in parameters(name) if key in good} | changes
        signal.setitimer(signal.ITIMER_VIRTUAL, 60)  # a limit for a hang, in the processor's time
        try:
            result = function(**arguments)
            if isinstance(result, flyby.Renderer):
                result.close()
            elif name in ("autopilot", "camera_path", "follow"):
                result[:1]  # cameras are worked out only on demand
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    before = signal.signal(signal.SIGVTALRM, give_up)
    with flyby.Renderer(SIZE, "fast") as renderer, pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("interface"))
        route = flyby.Route((LEG,))
        owners = {"World": WORLD, "Camera": CAMERA, "Route": route, "Renderer": renderer}
        real = flyby.World.from_heightmap(tracks.write_tiles(Path("ground")))
        track = tracks.read(Path(), tracks.points([(0, 0), (50, 0)]))
        owners |= {"Track": flyby.Track, "Weather": flyby.Weather()}
        owners |= {"World.locate": real, "World.elevation": real}
        owners["World.flow"] = flyby.World("plains", 7)
        own = {
            "World": {"size": 2, "latitude": 46.5, "longitude": 8},
            "Weather.blend": {"other": flyby.Weather(), "share": 0.5},
            "Track": {"path": "walk.gpx"},
            "follow": {"world": real, "track": track},
        }
        yield call
    signal.signal(signal.SIGVTALRM, before)


def fault(call, name, key, value, owner=None):
    try:
        call(name, owner, **{key: value})
    except flyby.FlybyError as error:
        return None if 0 < len(str(error)) < 500 else f"{key}={value!r:.20}: a bad message"
    except Exception as error:
        return f"{key}={value!r:.20}: {error!r:.80}"
    return None


@pytest.mark.parametrize("name", list(public_names()))
def test_each_odd_value_in_each_argument_works_or_is_refused(call, name):
    call(name)
    owners = [None, flyby.World("plains", 7, wraps=False)] if name.startswith("World.") else [None]
    faults = [
        fault(call, name, key, value, owner)
        for owner in owners
        for key, odd in parameters(name).items()
        for value in odd
    ]
    assert not any(faults), "\n".join(filter(None, faults))


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.sampled_from(PLACES), VALUES)
def test_any_nest_of_odd_values_works_or_is_refused(call, place, value):
    assert fault(call, *place, value) is None
