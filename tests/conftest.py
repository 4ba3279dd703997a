import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def public_tables():
    """A folder of published tables that belong to others, so the project cannot carry them."""
    if "DTVIZ_PUBLIC_TABLES" not in os.environ:
        pytest.skip("DTVIZ_PUBLIC_TABLES does not name a folder of published tables")
    return Path(os.environ["DTVIZ_PUBLIC_TABLES"])
