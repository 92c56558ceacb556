import pytest


@pytest.fixture
def scratch_folder(monkeypatch, tmp_path):
    """For whatever a session writes into `recordings/`."""
    monkeypatch.chdir(tmp_path)
