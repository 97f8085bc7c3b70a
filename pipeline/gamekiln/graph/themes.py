"""Which themes there are. Their files' names and folders tell, since importing one would load numpy."""

from typing import TYPE_CHECKING, Literal

from gamekiln.system.bundled import THEME_FOLDER
from gamekiln.system.files import names_in

TONES = {
    file.removesuffix(".py"): tone
    for tone in ("light", "dark")
    for file in names_in(f"{THEME_FOLDER}/{tone}", (".py",))
    if file != "__init__.py"
}
"""By theme. `flat` is not among them: it is one dark colour."""
THEMES = (*sorted(TONES), "flat")

if TYPE_CHECKING:
    Theme = str
    ThemeOrAuto = str
else:
    Theme, ThemeOrAuto = Literal[THEMES], Literal[("auto", *THEMES)]
