"""The program in the folder. A double click opens the page; with arguments it is `magicfold`."""

import os
import sys
import webbrowser

from magicfold.api.cli.language import take_language
from magicfold.api.cli.main import main
from magicfold.words import speaking, tr


def open_page() -> None:
    from magicfold.api.http.access.listening import listen_near
    from magicfold.api.http.server import LOOPBACK, USUAL_PORT, running_at
    from magicfold.files.storage import data_dir

    if url := running_at(data_dir()):
        webbrowser.open(url)
        return
    with listen_near(LOOPBACK, USUAL_PORT) as free:
        sys.argv += ["serve", "--port", str(free.getsockname()[1])]
    with speaking(take_language([])):
        print(tr("Leave this window open while you play."))
        farewell = str(tr("Press Enter to close this window."))
    try:
        main()
    except SystemExit as end:
        if end.code and sys.stdin.isatty():  # The window would close before anybody had read why.
            input(farewell)
        raise


if __name__ == "__main__":
    os.environ["JOBLIB_MULTIPROCESSING"] = "0"  # Its workers need a Python to start.
    if sys.argv[1:3] == ["-P", "-c"]:
        # magicfold draws an SVG in a Python of its own, and here this program is the only one.
        code, sys.argv[1:] = sys.argv[3], sys.argv[4:]
        exec(code, {})
    elif sys.argv[1:]:
        main()
    else:
        open_page()
