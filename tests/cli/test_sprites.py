from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from gamekiln.assets.art import catalog
from gamekiln.assets.art.sprites.sheet import parse_sheet
from gamekiln.cli.main import main

GALLERY = Path(__file__).parents[2] / "docs" / "images" / "sprites.png"


@pytest.fixture
def sprites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, fails=False):
        result = CliRunner().invoke(main, ["sprites", *arguments], catch_exceptions=False)
        assert (result.exit_code != 0) == fails, result.output
        return result.output

    return run


def test_kinds_lists_every_kind_and_feature(sprites):
    first_words = {line.split()[0] for line in sprites("kinds").splitlines() if line}
    assert {*catalog.kinds(), *catalog.features()} <= first_words
    assert "shinobi" in sprites("kinds", "--words")


def test_a_generated_sprite_can_be_previewed_with_its_outline(sprites):
    sprites("generate", "hero", "--name", "Ninja", "--size", "2", "--out", "my art")
    assert parse_sheet(Path("my art/Ninja.sprite.json").read_bytes()).bounds[2:] == (24, 32)
    sprites("preview", "my art/Ninja.sprite.json")
    assert (np.asarray(Image.open("Ninja.preview.png")) == (255, 47, 176)).all(axis=2).sum() > 1000


def test_a_repainted_sprite_is_replaced_only_by_force(sprites):
    sprites("generate", "FireBat")
    Path("FireBat.png").write_bytes(b"hours of work")
    assert "--force" in sprites("generate", "FireBat", fails=True)
    assert Path("FireBat.png").read_bytes() == b"hours of work"
    sprites("generate", "FireBat", "--force")
    assert Image.open("FireBat.png").mode == "RGBA"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("generate slme", "slime"),
        ("generate hero --features capes", "cape"),
        ("generate hero --color red", "#rrggbb"),
        ("generate hero --name a/b", "cannot name a file"),
        ("generate hero --size nan", "--size"),
        ("preview gone.sprite.json", "gone.sprite.json"),
        ("preview hero --out hero.jpg", ".png"),
    ],
)
def test_a_mistake_is_explained_and_writes_nothing(sprites, arguments, said):
    assert said in sprites(*arguments.split(), fails=True)
    assert not list(Path().iterdir())


def test_the_gallery_in_the_docs_is_todays(sprites):
    sprites("gallery")
    same = np.array_equal(Image.open("gallery.png"), Image.open(GALLERY))
    assert same, "run: gamekiln sprites gallery --out docs/images/sprites.png"


def test_an_import_replaces_a_different_one_only_when_told_to(tmp_path):
    Image.new("RGBA", (8, 8), "red").save(tmp_path / "dot.png")
    arguments = ["sprites", "import", str(tmp_path / "dot.png"), "--key", "none", "--out", str(tmp_path / "out")]
    assert [CliRunner().invoke(main, arguments).exit_code for _ in range(2)] == [0, 0]
    sheet = tmp_path / "out/dot.sprite.json"
    sheet.write_bytes(b"edited by hand")
    assert "--force" in CliRunner().invoke(main, arguments).output
    assert sheet.read_bytes() == b"edited by hand"
    assert CliRunner().invoke(main, [*arguments, "--force"]).exit_code == 0
    assert parse_sheet(sheet.read_bytes()).name == "dot"
