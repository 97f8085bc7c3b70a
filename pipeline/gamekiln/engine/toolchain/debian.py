"""Debian's build, unpacked into a private folder with every library it needs. The system's apt state is not touched."""

import os
import platform
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gamekiln.engine.toolchain.home import FROM_DEBIAN, UnavailableError, Unpacked
from gamekiln.engine.toolchain.programs import run
from gamekiln.system.terminal import Progress

KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
_SUITES = ("forky", "sid")

# The system's proxy and login settings still apply. Its hooks, which act on the system's own folders, must not.
_CONFIG = """\
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear APT::Default-Release;
#clear APT::Architectures;
#clear Acquire::IndexTargets::deb::DEP-11;
#clear Acquire::IndexTargets::deb::DEP-11-icons-small;
#clear Acquire::IndexTargets::deb::DEP-11-icons;
#clear Acquire::IndexTargets::deb::Contents-deb;
Acquire::Languages "none";
Acquire::Retries "3";
APT::Update::Error-Mode "any";
APT::Status-Fd "1";
Debug::NoLocking "true";
"""


def fetch_godot(folder: Path, scratch: Path, progress: Progress) -> Unpacked:
    suite = unpack_package("godot", _SUITES, folder, scratch, progress)
    # It is built for a newer C library than the system may have, so it starts through its own loader.
    loader = next((folder / "usr/lib").glob("*-linux-*/ld-linux*.so*"), None)
    if loader is None or not (folder / "usr/bin/godot").is_file():
        raise UnavailableError(f"the package in {suite} is not laid out as expected")
    libraries = loader.parent.relative_to(folder).as_posix()
    return Unpacked(
        f"{FROM_DEBIAN} in {suite}",
        "usr/bin/godot",
        f"{libraries}/{loader.name}",
        (libraries, f"{libraries}/pulseaudio"),
    )


def unpack_package(package: str, suites: tuple[str, ...], folder: Path, scratch: Path, progress: Progress) -> str:
    """Unpack a package and all it depends on from the first suite that has it, and name that suite."""
    mirror = system_mirror(scratch)
    failures = []
    for suite in suites:
        try:
            archives = _download(package, mirror, suite, scratch / suite, progress)
            break
        except UnavailableError as error:
            failures.append(f"{suite}: {error.message}")
    else:
        raise UnavailableError("; ".join(failures))
    archives.sort(key=lambda archive: archive.stat().st_size, reverse=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = pool.map(lambda archive: run("dpkg-deb", ["-x", str(archive), str(folder)], scratch), archives)
        for done, _ in enumerate(jobs, 1):
            progress(f"Unpacking Debian's {package}", done, len(archives))
    for unused in ("doc", "locale", "man"):
        shutil.rmtree(folder / "usr/share" / unused, ignore_errors=True)
    return suite


def system_mirror(scratch: Path) -> str:
    if not KEYRING.is_file():
        raise UnavailableError("this is not a Debian system")
    query = ["indextargets", "--format", "$(REPO_URI) $(RELEASE)"]
    targets = run("apt-get", [*query, "Origin: Debian", "Label: Debian"], scratch).splitlines()
    if not targets and (system := platform.freedesktop_os_release()).get("ID") == "debian":
        # Container images come with the package lists deleted, and then only the configured suite tells.
        suites = (system.get("VERSION_CODENAME"), "stable", "oldstable", "testing", "unstable", "sid")
        configured = run("apt-get", [*query, "--no-release-info"], scratch).splitlines()
        targets = [target for target in configured if target.rpartition(" ")[2] in suites]
        targets.sort(key=lambda target: "/debian/ " not in target)
    if not targets:
        raise UnavailableError("apt has no Debian mirror set up")
    return targets[0].rpartition(" ")[0]


def _download(package: str, mirror: str, suite: str, root: Path, progress: Progress) -> list[Path]:
    for name in ("lists/partial", "cache/archives/partial", "empty"):
        (root / name).mkdir(parents=True)
    (root / "status").touch()
    (root / "apt.conf").write_text(_CONFIG, encoding="utf-8")
    (root / "sources.list").write_text(f"deb [signed-by={KEYRING}] {mirror} {suite} main\n", encoding="utf-8")
    places = {
        "Dir::Etc::sourcelist": "sources.list",
        "Dir::Etc::sourceparts": "empty",
        "Dir::Etc::preferences": "status",
        "Dir::Etc::preferencesparts": "empty",
        "Dir::State::lists": "lists",
        "Dir::State::status": "status",
        "Dir::State::extended_states": "extended_states",
        "Dir::Cache": "cache",
        "Dir::Cache::archives": "cache/archives",
    }
    options = ["-qq", "-c", str(root / "apt.conf"), *(f"-o{key}={root / name}" for key, name in places.items())]

    def apt(label: str, *arguments: str) -> None:
        def waiting(output: str) -> None:
            percents = re.findall(r"(?m)^dlstatus:\d+:([\d.]+):", output)
            progress(label, float(percents[-1]) if percents else 0, 100)

        run("apt-get", [*options, *arguments], root, waiting)

    apt("Reading Debian's list of packages", "update")
    apt(f"Fetching Debian's {package}", "install", "--yes", "--download-only", "--no-install-recommends", package)
    return list((root / "cache/archives").glob("*.deb"))
