"""`magicfold token`: the organizer's token, for scripts."""

from typing import Annotated

import typer

from magicfold.api.cli.options import DataOption, JsonOption, new_app
from magicfold.api.cli.output import echo, print_json
from magicfold.api.http.access.organizer_token import organizer_token
from magicfold.files.storage import data_dir
from magicfold.tournament.store.database import server_lock

app = new_app()


@app.command(epilog="Example: magicfold token")
def token(
    new: Annotated[
        bool, typer.Option("--new", help="Replace it, and so sign out all who hold the old one.")
    ] = False,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print the organizer's token. Scripts send it as "Authorization: Bearer TOKEN".

    MAGICFOLD_TOKEN sets it, here and for `magicfold serve`.
    """
    folder = data or data_dir()
    if new:
        with server_lock(folder):  # A running server would go on taking the old one.
            organizer_token(folder, renew=True)
    if as_json:
        print_json({"token": organizer_token(folder)})
    else:
        echo(organizer_token(folder))
