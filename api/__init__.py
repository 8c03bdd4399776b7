"""The Python facade, the command line, the HTTP server and the web page."""
