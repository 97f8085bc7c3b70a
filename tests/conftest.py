"""Settings that every test shares."""

import os
import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

_OUTSIDE_SETTINGS = (
    "GAMEKILN_CACHE",
    "GAMEKILN_LLM_",
    "GAMEKILN_IMAGE_",
    "GAMEKILN_DASK",
    "GAMEKILN_DATASET",
    "GITHUB_",
)


def pytest_configure(config: pytest.Config):
    """A developer's own cache, model server or cluster must never be reached from a test."""
    for name in [name for name in os.environ if name.startswith(_OUTSIDE_SETTINGS)]:
        del os.environ[name]
    # Hundreds of tests start Python anew, and each would compile Gamekiln again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # A shell's background job ignores Ctrl-C and hands that down, but tests stop their servers with it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
