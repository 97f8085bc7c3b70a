# Run `doit` here. The graph names the target of `mirror`, so that runs first; `stamp` reads the pack, so it runs last.
import hashlib
from pathlib import Path

from gamekiln.dodo import *

HALF, MAP = Path("maps/half.txt"), Path("maps/mirrored.txt")
PACK, VERSION = Path("build/web/index.pck"), Path("build/web/version.txt")


def task_mirror():
    """make the whole map from its left half"""

    def mirror():
        rows = HALF.read_text(encoding="utf-8").splitlines()
        MAP.write_text("".join(row + row[::-1].replace("P", "E") + "\n" for row in rows), encoding="utf-8")

    return {"file_dep": [HALF], "targets": [MAP], "actions": [mirror], "clean": True}


def task_stamp():
    """say which build this is, for players' bug reports"""

    def stamp():
        VERSION.write_text(hashlib.sha256(PACK.read_bytes()).hexdigest()[:16] + "\n", encoding="utf-8")

    return {"file_dep": [PACK], "targets": [VERSION], "actions": [stamp], "clean": True}
