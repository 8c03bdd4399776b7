"""`magicfold carpet design` and `magicfold carpet rename`."""

from pathlib import Path
from typing import Annotated

import typer

from magicfold.api.cli.options import CarpetOption, DataOption, JsonOption, OverwriteOption
from magicfold.api.cli.output import echo, note, print_json, progress
from magicfold.api.library import carpets
from magicfold.box.carpet import Carpet
from magicfold.errors import MagicfoldError
from magicfold.files.storage import refuse_existing
from magicfold.words import sentences, tr

DefaultOption = Annotated[
    bool, typer.Option("--default", help="Use this carpet whenever --carpet is left out.")
]
OutOption = Annotated[Path | None, typer.Option(metavar="FILE", help="The carpet file to write.")]
NameOption = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help="Save the carpet under this name.")
]


class Keeping:
    """Where a new carpet goes: to a file, under a saved name, or both."""

    def __init__(
        self, out: Path | None, name: str | None, default: bool, overwrite: bool, data: Path | None
    ) -> None:
        if out is None and name is None:
            message = tr("Say where to keep the carpet: --out FILE, or --name NAME.")
            raise MagicfoldError(message, code="usage")
        self.title = name or (out.stem if out else "")
        self._is_saved = name is not None or default
        self._out, self._default, self._overwrite, self._data = out, default, overwrite, data
        if out:
            refuse_existing(out, overwrite=overwrite)

    @property
    def usage(self) -> str:
        if self._default:
            return tr("It is now your default carpet.")
        return tr(
            'Use it with --carpet "{name}".', name=self.title if self._is_saved else self._out
        )

    def keep(self, carpet: Carpet) -> list[str]:
        """Write it, and return what that means for the cards of a carpet that it replaces."""
        notes: list[str] = []
        if self._out:
            carpet, notes = carpets.in_place_of(self._out, carpet)
            carpet.save(self._out, overwrite=self._overwrite)
        if self._is_saved:
            notes = carpets.replacement_notes(carpet, self.title, data=self._data) or notes
            carpets.save_carpet(
                carpet,
                self.title,
                default=self._default,
                overwrite=self._overwrite,
                data=self._data,
            )
        return notes


def design(
    pictures: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PICTURE]...",
            help="PNG, JPEG or SVG files, each named after its symbol, or the names of our own "
            "symbols, such as camel, fish or star. Left out: our own.",
        ),
    ] = None,
    colors: Annotated[
        str | None,
        typer.Option(
            metavar="NAMES",
            help='Such as "red, blue, sea=#1188cc", or "none" for symbols alone. '
            "Left out: one for each cell of the longer side.",
        ),
    ] = None,
    size: Annotated[
        str | None, typer.Option(metavar="ROWSxCOLUMNS", help="From 2x2 to 6x6. Left out: 4x4.")
    ] = None,
    layout: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="A layout file that places the icons, and may repeat them."
        ),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="Another seed, another layout.")] = 0,
    out: OutOption = None,
    name: NameOption = None,
    default: DefaultOption = False,
    overwrite: OverwriteOption = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Design a carpet from your own pictures. It prints, and is judged, with no enrollment."""
    from magicfold.api.designing import design_carpet

    keeping = Keeping(out, name, default, overwrite, data)
    with progress(tr("Designing")):
        made = design_carpet(
            pictures or (), colors=colors, size=size, seed=seed, layout=layout, name=keeping.title
        )
    warnings = [*made.warnings, *keeping.keep(made.carpet)]
    if as_json:
        print_json(made.to_json() | {"file": out and str(out), "warnings": warnings})
        return
    echo(str(made.carpet.layout), nl=False)
    echo(sentences(tr("Designed."), keeping.usage, tr("`magicfold print` makes the whole game.")))
    for warning in warnings:
        note(tr("Warning: {warning}", warning=warning))


def rename(
    names: Annotated[
        list[str],
        typer.Argument(metavar="OLD NEW...", help="A color or symbol, then its new name."),
    ],
    carpet: CarpetOption = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Rename colors or symbols. Saved decks and printed cards keep working."""
    if len(names) % 2:
        message = tr("Give each old name and then its new one, as in: rename palace castle.")
        raise MagicfoldError(message, code="usage")
    pairs = dict(zip(names[::2], names[1::2], strict=True))
    renamed = carpets.change_in_place(carpet, lambda old: old.renamed(pairs), data=data)
    warnings = carpets.renaming_notes(renamed)
    if as_json:
        print_json({"name": renamed.name, "layout": renamed.layout.to_json(), "warnings": warnings})
        return
    echo(str(renamed.layout), nl=False)
    echo(tr("Renamed. Its saved decks and printed cards keep working."))
    for warning in warnings:
        note(tr("Warning: {warning}", warning=warning))
