from pathlib import Path

import pytest

PUBLIC_TABLES = Path(__file__).resolve().parents[2] / "shared" / "tables"


@pytest.fixture(scope="session")
def public_tables():
    """A folder of published tables that belong to others, so the project cannot carry them."""
    if not PUBLIC_TABLES.is_dir():
        pytest.skip("the folder of published tables is not beside this checkout")
    return PUBLIC_TABLES
