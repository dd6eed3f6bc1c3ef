from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.studio.live"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora and pages, which is kept outside the repository."""
    if not DATA.is_dir():
        pytest.skip("the real data is not in ../shared/data")
    return DATA
