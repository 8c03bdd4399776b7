"""What printing gives: a file or a folder of them, and the deck that its cards make known."""

import io
import os
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from magicfold.api.library.carpets import DataDir
from magicfold.box.pictured_deck import PicturedDeck
from magicfold.errors import StorageError
from magicfold.files.storage import refuse_existing, write_atomically
from magicfold.names import quoted
from magicfold.tournament.store.log import Log
from magicfold.words import sentences, technical, tr

MEDIA_TYPES = {
    "pdf": "application/pdf",
    "svg": "image/svg+xml",
    "png": "image/png",
    "zip": "application/zip",
}

# Files by their names, given the address of the folder that they go to, or "" if none is known.
Contents = Callable[[str], dict[str, bytes]]


@dataclass(frozen=True)
class Printout:
    """A finished file, or a zip of several. `notes` is what to tell the person who asked for it."""

    filename: str
    contents: Contents = field(repr=False)
    pages: int = 1
    two_sided: bool = False
    notes: tuple[str, ...] = ()
    title: str = ""
    picturing: Callable[[], PicturedDeck] | None = field(default=None, repr=False)

    @property
    def media_type(self) -> str:
        return MEDIA_TYPES[self.filename.rpartition(".")[2]]

    @cached_property
    def files(self) -> dict[str, bytes]:
        return self.contents("")

    @cached_property
    def data(self) -> bytes:
        if self.filename in self.files:
            return self.files[self.filename]
        with zipfile.ZipFile(archive := io.BytesIO(), "w") as members:
            for name, content in self.files.items():
                members.writestr(zipfile.ZipInfo(name), content)
        return archive.getvalue()

    @property
    def deck(self) -> PicturedDeck | None:
        """The printed cards with their pictures, by which `judge` knows them with no code."""
        return self.picturing() if self.picturing else None

    def learn(self, *, data: DataDir = None) -> str | None:
        """Save the `deck`, and put it in use unless a photographed one is. Says what came of it."""
        from magicfold.api.library.deck_refs import open_log

        if self.picturing is None:
            return None
        with open_log(data) as log:
            return self.learn_in(log)

    def learn_in(self, log: Log, *, author: str = "") -> str | None:
        from magicfold.api.library.printed_decks import keep_printed

        if (deck := self.deck) is None:
            return None
        name, is_in_use = keep_printed(log, deck, self.title or "magicfold", author=author)
        if is_in_use:
            return tr(
                "The referee now knows these cards by sight, as the deck {name}.", name=quoted(name)
            )
        return sentences(
            tr(
                "These cards are saved as the deck {name}. Your photographed deck stays in use.",
                name=quoted(name),
            ),
            technical(tr("To change over: magicfold cards use {name}", name=quoted(name))),
        )

    def placed(self, path: str | os.PathLike[str] | None = None) -> dict[Path, bytes]:
        """What `save` writes where."""
        target = Path(path or self.filename.removesuffix(".zip"))
        if self.filename in self.files or target.suffix.lower() == ".zip":
            return {target: self.data}
        if os.path.isfile(target):  # noqa: PTH113 (pathlib raises on a very long name)
            raise StorageError(
                tr("{target} is a file. Name a folder.", target=target), code="cannot_write"
            )
        files = self.contents(target.absolute().as_uri())
        return {target / name: content for name, content in files.items()}

    def save(self, path: str | os.PathLike[str] | None = None, *, overwrite: bool = False) -> Path:
        """Write the file, or several into a folder or a .zip. By default under its own name."""
        write_all(self.placed(path), overwrite=overwrite)
        return Path(path or self.filename.removesuffix(".zip"))


def write_all(files: dict[Path, bytes], *, overwrite: bool) -> None:
    """None is written if one is in the way."""
    for path in files:
        refuse_existing(path, overwrite=overwrite)
    for path, content in files.items():
        write_atomically(path, content, overwrite=overwrite)
