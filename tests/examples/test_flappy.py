"""docs/flappy.md, followed to the letter, as the tutorial is."""

import json
import zipfile
from contextlib import ExitStack
from pathlib import Path

from PIL import Image

from gamekiln.engine.pack import read_pack
from tests.examples.test_tutorial import Reader

PAGE = (Path(__file__).parents[2] / "docs/flappy.md").read_text(encoding="utf-8")
PIPE = (0x4F, 0xB8, 0x47)


def test_the_page_leads_from_nothing_to_a_shared_zip(tmp_path):
    with ExitStack() as running:
        reader = Reader(tmp_path, running)
        reader.read(PAGE)

    assert not list(reader.folder.glob("components/*"))
    with Image.open(reader.folder / "flap.png") as picture:
        column = [picture.convert("RGB").getpixel((138, y)) == PIPE for y in (100, 272, 400)]
    assert column == [True, False, True]
    report = json.loads((reader.folder / "build/playtest/report.json").read_bytes())
    assert (report["proof"], report["diagnostics"]) == (None, [])
    with zipfile.ZipFile(reader.folder / "build/share/flap.zip") as shared:
        assert "index.html" in shared.namelist()
        assert b"TopPipe" in read_pack(shared.read("index.pck"))["rules.gd"]
