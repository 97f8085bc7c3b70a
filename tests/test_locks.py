"""One holder at a time, with flock and without it."""

import errno
import subprocess
import sys

import pytest

from gamekiln.system.locks import locked

HOLDER = """
import sys
from gamekiln.system.locks import locked
with locked(sys.argv[1]):
    print(flush=True)
    input()
"""


def give_up():
    raise TimeoutError


@pytest.mark.filterwarnings("ignore:flock not supported")
@pytest.mark.parametrize("has_flock", [True, False])
def test_a_lock_is_held_until_its_block_ends(tmp_path, monkeypatch, has_flock):
    def no_flock(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    if not has_flock and sys.platform != "win32":
        monkeypatch.setattr("fcntl.flock", no_flock)
    path = tmp_path / "new folder" / "a.lock"
    with locked(path, give_up), pytest.raises(TimeoutError), locked(path, give_up):
        pass
    with locked(path, give_up):
        assert path.parent.is_dir()


def test_a_killed_holder_lets_go(tmp_path):
    path, waits = tmp_path / "a.lock", []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER, path], **pipes) as holder:
        holder.stdout.readline()
        with locked(path, lambda: waits.append(holder.kill())):
            assert waits
