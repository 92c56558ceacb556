from importlib.util import find_spec

import pytest

collect_ignore_glob = [] if find_spec("slimgui") else ["*"]


@pytest.fixture(autouse=True)
def scratch_folder(monkeypatch, tmp_path):
    """For the files that the lab writes."""
    monkeypatch.chdir(tmp_path)
