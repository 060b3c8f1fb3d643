import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public():
    """Return the directory of the public data, which is not part of the project."""
    directory = os.environ.get("NORMLANG_PUBLIC_DATA")
    if not directory or not Path(directory).is_dir():
        pytest.skip("NORMLANG_PUBLIC_DATA does not name the public data")
    return Path(directory)


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent
