import numpy as np
import pytest

from gamekiln.assets.art.importers.load import Recipe, load_sprite
from gamekiln.assets.art.png import encode_png
from gamekiln.system.files import Files
from tests.support.packs import write_files


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def load(tmp_path, warnings):
    def load(path, files, **recipe):
        write_files(tmp_path, {n: encode_png(f) if isinstance(f, np.ndarray) else f for n, f in files.items()})
        return load_sprite("Hero", path, Files(tmp_path), Recipe(**recipe), lambda doubt: warnings.append(str(doubt)))

    return load
