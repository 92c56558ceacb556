import pytest


@pytest.fixture(autouse=True)
def scratch_folder(monkeypatch, tmp_path):
    """For the files that the lab writes."""
    monkeypatch.chdir(tmp_path)
