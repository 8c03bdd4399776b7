"""The Python facade, the command line, the HTTP server and the web page."""

from magicfold.api import notebook as notebook  # lets lessons and cards draw themselves
