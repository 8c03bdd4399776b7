"""`magicfold serve`: the web page and the HTTP API."""

from ipaddress import IPv4Address
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from magicfold.api.cli.options import DataOption, new_app
from magicfold.errors import MagicfoldError
from magicfold.storage import data_dir

if TYPE_CHECKING:
    from magicfold.api.http.server import Opening

app = new_app()

_NO_HTTPS = (
    "Warning: with --http, anybody on this network can read the traffic and copy a judge's link, "
    "and phones get no live camera (taking a photo still works)."
)


@app.command(epilog="Example: magicfold serve --lan")
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    data: DataOption = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network join, over HTTPS.")
    ] = False,
    http: Annotated[
        bool, typer.Option("--http", help="With --lan: no certificate warning, and no privacy.")
    ] = False,
    address: Annotated[
        str | None,
        typer.Option(metavar="IP", help="With --lan: only the network where this is our address."),
    ] = None,
) -> None:
    """Open the web page and the HTTP API, on this computer or for the phones in a hall."""
    if address and not lan:
        raise MagicfoldError("--address needs --lan.", code="bad_option")
    if address:
        _check_address(address)

    from magicfold.api.http import server

    folder = data or data_dir()
    server.serve(
        folder,
        port=port,
        lan=lan,
        https=not http,
        address=address,
        on_open=lambda opening: _announce(opening, folder),
    )


def _check_address(address: str) -> None:
    try:
        usable = not IPv4Address(address).is_unspecified
    except ValueError:
        usable = False
    if not usable:
        message = f'--address takes one IPv4 address such as 192.168.1.20, not "{address}".'
        raise MagicfoldError(message, code="bad_option")


def _announce(opening: "Opening", data: Path) -> None:
    typer.echo(f"magicfold is open at {opening.url}")
    typer.echo(f"Data folder: {data.resolve()}")
    if opening.lan is None:
        typer.echo("Only this computer can reach it. Add --lan to let phones join.")
    elif opening.judge_url:
        typer.echo("\nJudges scan this with their phones:")
        _print_qr(opening.judge_url)
        typer.echo(opening.judge_url)
    elif opening.lan.addresses():
        typer.echo("\nThe judges' link was revoked. Make a new one on the page below.")
    else:
        typer.echo("\nThis computer is on no network yet. Join one, then open the page below.")
    if opening.lan:
        typer.echo(f"\nLinks, phones and help with joining: {opening.url}/#/join")
        if opening.lan.https:
            typer.echo("Each browser warns once about the certificate, which was made here.")
            typer.echo(f"Its SHA-256: {opening.lan.certificate_sha256}")
        else:
            typer.echo(_NO_HTTPS, err=True)
    typer.echo("Press Ctrl+C to stop.")


def _print_qr(url: str) -> None:
    """Draw in black on white, whatever the terminal's own colors are."""
    import segno

    rows = [list(row) for row in segno.make(url, error="l").matrix_iter(border=2)]
    rows += [[0] * len(rows)] * (len(rows) % 2)
    try:
        for upper, lower in zip(rows[::2], rows[1::2], strict=True):
            line = "".join(" ▄▀█"[2 * bool(a) + bool(b)] for a, b in zip(upper, lower, strict=True))
            typer.secho(line, fg="black", bg="bright_white")
    except UnicodeEncodeError:
        typer.echo("(This terminal cannot draw it. The page below shows it.)")
