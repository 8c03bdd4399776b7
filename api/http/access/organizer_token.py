"""The organizer's token: the one key to a data folder's server that no link hands out."""

import os
import re
import secrets
from pathlib import Path

from magicfold.errors import MagicfoldError
from magicfold.files.storage import write_atomically
from magicfold.words import tr

VARIABLE = "MAGICFOLD_TOKEN"
MAX_TOKEN_LENGTH = 200
_FILE_NAME = "token"
_FITS_A_HEADER = re.compile(rf"[!-~]{{1,{MAX_TOKEN_LENGTH}}}")


def organizer_token(data: Path, *, renew: bool = False) -> str:
    """MAGICFOLD_TOKEN, or else the folder's own, which is made on first use."""
    if token := os.environ.get(VARIABLE, "").strip():
        if renew:
            message = tr(
                "{variable} sets the token. Change that, or unset it first.", variable=VARIABLE
            )
            raise MagicfoldError(message, code="bad_token")
        if not _FITS_A_HEADER.fullmatch(token):
            message = tr(
                "{variable} takes up to {max_token_length} ASCII characters, and no space.",
                variable=VARIABLE,
                max_token_length=MAX_TOKEN_LENGTH,
            )
            raise MagicfoldError(message, code="bad_token")
        return token
    path = data / _FILE_NAME
    token = path.read_text("ascii", "replace").strip() if path.exists() else ""
    if renew or not _FITS_A_HEADER.fullmatch(token):
        token = secrets.token_urlsafe(24)
        write_atomically(path, f"{token}\n", overwrite=True, mode=0o600)
    return token
