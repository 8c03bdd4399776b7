"""The errors that magicfold raises on purpose."""


class MagicfoldError(Exception):
    """A refusal that a person can act on: one line of text, and a stable code for programs."""

    def __init__(self, message: str, *, code: str = "bad_input") -> None:
        super().__init__(message)
        self.message = message
        self.code = code


class NotFoundError(MagicfoldError):
    """The named file or stored thing does not exist."""


class ConflictError(MagicfoldError):
    """The request is sound, but clashes with what is stored."""


class LimitError(MagicfoldError):
    """The input is past a stated limit."""


class StorageError(MagicfoldError):
    """The disk or a stored file failed: full, read-only, damaged or from a newer version."""
