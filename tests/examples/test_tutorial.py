"""docs/tutorial.md, followed to the letter: its commands are run, its files saved and its listings applied."""

import json
import re
import shlex
import zipfile
from contextlib import ExitStack
from pathlib import Path

from gamekiln.engine.pack import read_pack
from tests.support.games import doit, gamekiln
from tests.support.watching import PaperTab, Watching

PAGE = (Path(__file__).parents[2] / "docs/tutorial.md").read_text(encoding="utf-8")
BLOCK = re.compile(r'^```(?P<kind>\w+)(?: title="(?P<file>.+)"| (?P<fails>fails))?\n(?P<body>(?s:.*?))^```$', re.M)


class Reader:
    def __init__(self, folder, running):
        self.folder, self.running = folder, running
        self.printed, self.watching = "", None

    def read(self, page):
        blocks = list(BLOCK.finditer(page))
        assert 2 * len(blocks) == page.count("```")
        for block in blocks:
            self.follow(**block.groupdict())

    def follow(self, kind, file, fails, body):
        if kind == "sh":
            for line in body.splitlines():
                self.type(*shlex.split(line), fails=bool(fails))
        elif kind == "diff":
            self.save(file, patched((self.folder / file).read_text(encoding="utf-8"), body))
        elif file:
            self.save(file, body)
        else:
            assert [line for line in body.splitlines() if line not in self.printed] == [], self.printed

    def type(self, program, *arguments, fails):
        if program == "cd":
            self.folder /= arguments[0]
        elif (program, *arguments) == ("doit", "watch"):
            self.watching = self.running.enter_context(Watching(self.folder))
        elif program == "doit":
            self.printed = doit(self.folder, *arguments, fails=fails)
            assert "warning" not in self.printed.replace("warning W_OTHER_ENGINE", ""), self.printed
        else:
            assert program == "gamekiln"
            done = gamekiln(self.folder, *arguments, fails=fails)
            self.printed = done.stdout + done.stderr

    def save(self, file, text):
        (self.folder / file).parent.mkdir(exist_ok=True)
        (self.folder / file).write_text(text, encoding="utf-8")


def patched(text, listing):
    for hunk in listing.split("@@\n"):
        lines = hunk.splitlines(keepends=True)
        before, after = ("".join(line[1:] for line in lines if line[0] != left_out) for left_out in "+-")
        assert text.count("\n" + before) == 1, before
        text = text.replace("\n" + before, "\n" + after)
    return text


def test_the_tutorial_leads_from_an_empty_folder_to_a_shared_zip(tmp_path):
    with ExitStack() as running:
        reader = Reader(tmp_path, running)
        reader.read(PAGE)
        tab = running.enter_context(PaperTab.open(reader.watching.url))
        tab.until(lambda: "components/jittery.gd" in tab.files)

    promised = re.findall(r"`(build/\S+)`", PAGE)
    assert [path for path in promised if not (reader.folder / path).is_file()] == []
    report = json.loads((reader.folder / "build/playtest/report.json").read_bytes())
    assert (report["winnable"], len(report["levels"]), report["diagnostics"]) == (True, 2, [])
    with zipfile.ZipFile(reader.folder / "build/share/moon-hop.zip") as shared:
        assert "index.html" in shared.namelist()
        assert b"Eek!" in read_pack(shared.read("index.pck"))["rules.gd"]
