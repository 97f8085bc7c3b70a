"""Programs that only the tests need, from this very Debian release. They are unpacked, so no root is needed."""

import platform
import shlex

from gamekiln.engine.toolchain import debian, home
from gamekiln.system.terminal import no_progress

# The C library has to be the one that goes with the system's loader.
_C_LIBRARY = ("libc.so*", "libm.so*", "libdl.so*", "libpthread.so*", "librt.so*", "libresolv.so*", "ld-linux*")
_FONTS = "<fontconfig><dir prefix='relative'>usr/share/fonts</dir><cachedir prefix='xdg'>fonts</cachedir></fontconfig>"


def chromium():
    def adapt(staged):
        (staged / "fonts.conf").write_text(_FONTS, encoding="utf-8")
        return 'FONTCONFIG_FILE="$top/fonts.conf" exec "$top/usr/lib/chromium/chromium" "$@"'

    return _launcher("chromium", "chromium", adapt)


def xvfb():
    def adapt(staged):
        # It has no setting for the folder of its keyboard compiler. With that name blanked, it looks on PATH.
        server = staged / "usr/bin/Xvfb"
        server.write_bytes(server.read_bytes().replace(b"\0/usr/bin\0", bytes(10)))
        return 'PATH="$top/usr/bin:$PATH" exec "$top/usr/bin/Xvfb" -xkbdir "$top/usr/share/X11/xkb" "$@"'

    return _launcher("xvfb", "Xvfb", adapt)


def tmxrasterizer():
    def adapt(staged):
        plugins = next(staged.glob("usr/lib/*/qt[56]/plugins")).relative_to(staged)
        return f'QT_QPA_PLATFORM=offscreen QT_PLUGIN_PATH="$top/{plugins}" exec "$top/usr/bin/tmxrasterizer" "$@"'

    return _launcher("tiled", "tmxrasterizer", adapt)


def blender():
    def adapt(staged):
        # Debian's installer would link these two into the libraries' folder.
        extra = [
            "usr/lib",
            *(each.relative_to(staged) for name in ("blas", "lapack") for each in staged.glob(f"usr/lib/*/{name}")),
        ]
        libraries = ":".join(f"$top/{folder}" for folder in extra)
        places = [
            f'LD_LIBRARY_PATH="$LD_LIBRARY_PATH:{libraries}"',
            'PYTHONHOME="$top/usr" PYTHONPATH="$top/usr/lib/python3/dist-packages"',
            'BLENDER_SYSTEM_SCRIPTS="$top/usr/share/blender/scripts"',
            'BLENDER_SYSTEM_DATAFILES="$top/usr/share/blender/datafiles"',
        ]
        return " ".join([*places, 'exec "$top/usr/bin/blender" --python-use-system-env "$@"'])

    # Its glTF add-on needs numpy, which the package does not ask for.
    return _launcher("blender", "blender", adapt, also=("python3-numpy",))


def _launcher(package, name, adapt, also=()):
    """A script that starts the program. `adapt` fits the unpacked files to their place, and gives its last line."""
    launcher = home.place(package) / name
    with home.locked(package, no_progress):
        if not launcher.exists():
            if not debian.KEYRING.is_file():
                raise home.UnavailableError(f"this is not a Debian system, so put {name} on PATH")
            suite = platform.freedesktop_os_release().get("VERSION_CODENAME", "sid")
            with home.installing(package) as (staged, scratch):
                for each in (package, *also):
                    (scratch / each).mkdir()
                    debian.unpack_package(each, (suite,), staged, scratch / each, no_progress)
                for library in [found for pattern in _C_LIBRARY for found in staged.rglob(pattern)]:
                    library.unlink()
                triplet = next((staged / "usr/lib").glob("*-linux-*")).name
                folders = (f"usr/lib/{triplet}", f"lib/{triplet}", f"usr/lib/{triplet}/pulseaudio")
                lines = [
                    "#!/bin/sh",
                    f"top={shlex.quote(str(launcher.parent))}",
                    "export LD_LIBRARY_PATH=" + ":".join(f'"$top/{folder}"' for folder in folders),
                    adapt(staged),
                ]
                (staged / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
                (staged / name).chmod(0o755)
    return launcher
