import pytest
from hypothesis import HealthCheck, settings

# Seeded, so that a failure here is the same failure everywhere.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test off the real network, the real screen and the player's own data."""
    monkeypatch.setenv("EIGHTOFF_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("EIGHTOFF_BIND", "127.0.0.1")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("LANGUAGE", "en")
    return tmp_path / "home"
