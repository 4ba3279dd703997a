import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def public_tables():
    """A folder of published tables that belong to others, so the project cannot carry them."""
    folder = Path(os.environ.get("DTVIZ_PUBLIC_TABLES", Path(__file__).parents[2] / "shared" / "tables"))
    if not folder.is_dir():
        pytest.skip("there is no folder of published tables; DTVIZ_PUBLIC_TABLES can name one")
    return folder
