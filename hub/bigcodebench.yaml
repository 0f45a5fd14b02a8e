# The upstream commit that `source: hub` builds. `multi-lcb follow --benchmark bigcodebench` moves it.
repo: bigcode/bigcodebench
revision: "b74c0d0bf70d2c0bc459be537895cca163007f1a"
