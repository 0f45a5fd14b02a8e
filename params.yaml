# What `dvc repro` builds into ./multi-lcb/. schemas/params.schema.json checks this file.

# lcb, bigcodebench (docs/reference/bigcodebench.md), lcb-pro (docs/reference/lcb-pro.md) or own (docs/guides/build-your-own-benchmark.md).
benchmark: lcb

# `sample`: a few problems of our own, not the benchmark.
# `hub`:    upstream at the commit that hub/ pins (LiveCodeBench is 4.5 GB). `multi-lcb follow` moves the pin.
# A folder: upstream's layout, such as a local mirror. For lcb that is test.jsonl, test2.jsonl, ...
#           For own it holds problem packages, and it may also be one file of problem rows.
source: sample

# Names, `default` (the paper's twelve) or `all`.
languages: [default]

# A file of your corrections to tasks and tests.
errata: errata.yaml

# Other datasets, each as a path or org/name@tag. A task that one of them has too gets no score.
overlap: []

# The default references: the Python programs in LiveCodeBench's published results (hub/submissions.yaml).
submissions:
  use: null # with `source: hub`; or true, false
  mirror: null # an address in place of GitHub's, or the folder of a clone

# More solutions, as `name: path`. The dataset shows the name as their source. The path is
# a folder of <question_id>/<name>.<extension>, a clone of a solutions archive, or an LCB *_eval_all.json.
references: {}

# Solutions archives in git, as `name: {git: ADDRESS, commit: FULL_HASH}`.
repositories: {}

# Languages of your own, as `name: folder`. List them under `languages` too.
runtimes: {}

# Extra libraries, such as python:scipy or javascript:lodash. See docs/reference/libraries.md.
libraries: []

# Libraries for the references that fail without them, such as cpp:./ac-library. Models' programs get none.
reference_libraries: []

# Try a Python reference that is too slow again under PyPy. That never makes a task `solved` in python.
retry_slow_references: true

# A build without validation is quick, and cannot be published.
validate: true

# The most generated tests for a task, which count for the score `strict`. 0 turns them off.
generated_tests: null # 30, in a validated build of `lcb`

judge:
  workers: null # as many as the cores and memory allow
  sandbox: bubblewrap # or podman, docker
  scheduler: null # the address of a Dask scheduler

# A model that writes the missing references and brute forces. A release needs none. Off until both base_url
# and model are set. The key comes from OPENAI_API_KEY. `multi-lcb translate --dry-run` estimates the cost.
authoring:
  base_url: null
  model: null
  max_requests: 100 # for each run of the stage, as is max_tokens
  max_tokens: 1000000
  max_reply_tokens: 8192
  token_limit_field: max_tokens # or max_completion_tokens, which is also used if the endpoint asks for it
  temperature: null # null leaves it out of the request, as many models refuse it
  top_p: null
  repairs: 2
  concurrency: 8

# Off until both repo and tag are set, and in every experiment. The token comes from `hf auth login`.
publish:
  repo: null # org/multi-lcb
  tag: null # v6.0 for the first build of upstream's release v6, then v6.1
  private: false
  allow_sample: false
  refuse: null # every concern of the gate but `unsolved` stops a release; or a list of some (docs/reference/releases.md)
  overwrite: null # the commit of main whose edited card or files may be replaced
  source_url: null # where the card links to this repository
