"""`multi-lcb serve`: the judge over HTTP. See docs/reference/server.md."""
