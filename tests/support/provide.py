"""`./do test`: fetches what the tests need, so that none is skipped, and then runs them."""

import sys

import pytest

from gamekiln.engine.toolchain import find_godot, find_web_runtime
from gamekiln.system.terminal import progress_bar
from tests.support import conda
from tests.support.browser import chromium_path


def main(arguments):
    with progress_bar() as progress:
        find_godot(progress)
        find_web_runtime(progress)
    chromium_path()
    if not arguments:
        conda.seaweedfs()
        conda.actionlint()
    return pytest.main(["-q", *(arguments or ["-n", "auto", "--dist", "loadfile", "--durations", "15"])])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
