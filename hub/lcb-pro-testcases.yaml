# Without a commit, `source: hub` builds the newest. `multi-lcb follow --benchmark lcb-pro` sets one.
repo: QAQAQAQAQ/LiveCodeBench-Pro-Testcase
revision: null
