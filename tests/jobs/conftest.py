from functools import partial

import pytest

from tests.support.reading import read_file


@pytest.fixture
def read(tmp_path, readers):
    return partial(read_file, tmp_path)
