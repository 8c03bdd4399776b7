"""A referee for the board game Magic Fold.

`__init__.pyi` lists the public names. Each is imported when it is first used, so that work that
reads no photo never loads OpenCV.
"""

from importlib import import_module

import lazy_loader

_public_name, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    if name == "__version__":
        return import_module("importlib.metadata").version("magicfold")
    try:
        return _public_name(name)
    except ImportError as error:
        if refusal := import_module("magicfold.system_libraries").explain_import_error(error):
            raise refusal from error
        raise
