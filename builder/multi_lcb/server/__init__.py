"""`multi-lcb serve`: the judge over HTTP. See docs/server.md."""
