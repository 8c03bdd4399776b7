"""Turns OpenCV's failure to load a system library into the package to install."""

import re

from magicfold.errors import MagicfoldError
from magicfold.words import sentences, technical, tr

# The start of a library's file name, and its packages on Debian and on Fedora. OpenCV names only
# the first library that it misses, so the usual pair is always offered.
_USUAL_PACKAGES = ("libgl1 libglib2.0-0", "mesa-libGL glib2")
_MORE_PACKAGES = {
    "libxcb": ("libxcb1", "libxcb"),
    "libX11": ("libx11-6", "libX11"),
    "libXext": ("libxext6", "libXext"),
    "libSM": ("libsm6", "libSM"),
    "libICE": ("libice6", "libICE"),
    "libz": ("zlib1g", "zlib"),
}
_WINDOWS_ADVICE = tr(
    "Install the Microsoft Visual C++ Redistributable, and on an N edition of "
    "Windows, the Media Feature Pack."
)


def explain_import_error(error: ImportError) -> MagicfoldError | None:
    """A refusal that says what to install, or None if no system library is the cause."""
    if missing := re.search(r"(lib[\w.+-]+): cannot open shared object file", str(error)):
        debian, fedora = _USUAL_PACKAGES
        if more := _MORE_PACKAGES.get(missing[1].partition(".")[0]):
            debian, fedora = f"{debian} {more[0]}", f"{fedora} {more[1]}"
        advice = tr(
            "On Debian or Ubuntu: sudo apt install {debian}. On Fedora: sudo dnf install {fedora}.",
            debian=debian,
            fedora=fedora,
        )
        return MagicfoldError(
            sentences(
                tr("Reading photos needs the system library {name}.", name=missing[1]),
                technical(advice),
            ),
            code="missing_library",
        )
    if "DLL load failed" in str(error):
        return MagicfoldError(
            sentences(
                tr("Reading photos needs a system library ({error}).", error=error), _WINDOWS_ADVICE
            ),
            code="missing_library",
        )
    return None
