# The settings of `dvc repro`, which builds the dataset into ./multi-lcb/.
# docs/guides/release-the-benchmark.md goes through them. schemas/params.schema.json checks this file.

# Which benchmark to build: lcb (LiveCodeBench), bigcodebench, lcb-pro, or own (your own problems).
benchmark: lcb

# Where the problems come from.
#   sample  A few test problems that come with this repository. They are not the benchmark.
#   hub     The real benchmark, from the Hugging Face Hub. LiveCodeBench is a download of 4.5 GB.
#           The folder hub/ pins the commit, and `multi-lcb follow` updates the pin.
#   a path  A folder with a copy of the benchmark's files. For lcb those are test.jsonl, test2.jsonl and so on.
#           For own it is a folder of problem packages, or one file of problem rows.
source: sample

# The languages of the dataset. List their names, or use `default` (the paper's twelve) or `all`.
languages: [default]

# The file that holds your corrections to tasks and tests.
errata: errata.yaml

# Other datasets, each as a path or as org/name@tag. A task that one of them also has is left out of the score.
overlap: []

# A reference solution is a program that shows that a task can be solved. The default ones are the Python programs
# in the model results that LiveCodeBench publishes. hub/submissions.yaml lists those files.
submissions:
  use: null # true or false; null uses them only with `source: hub`
  mirror: null # where to get them instead of GitHub: a web address, or the folder of a clone

# More reference solutions, as `name: path`. The dataset gives the name as their source. The path is a folder of
# <question_id>/<name>.<extension> files, a clone of a solutions archive, or a LiveCodeBench *_eval_all.json file.
references: {}

# Solutions archives that the build fetches with git, as `name: {git: ADDRESS, commit: FULL_HASH}`.
repositories: {}

# Languages that you have added, as `name: folder`. List each name under `languages` too.
runtimes: {}

# Extra libraries that every program may use, such as python:scipy or javascript:lodash.
libraries: []

# Libraries for the reference solutions that fail without them, such as cpp:./ac-library.
# Models' programs do not get these.
reference_libraries: []

# If a Python reference solution is too slow, try it again under PyPy. If it passes there, it can vote on the
# answers of generated tests, but the task does not count as `solved` in Python.
retry_slow_references: true

# Run reference solutions and checkers against the tests. A build that skips this is quick, but cannot be published.
validate: true

# The most tests to generate for each task. They count only for the score `strict`. 0 turns them off.
generated_tests: null # null means 30 in a validated build of lcb, and none otherwise

judge:
  workers: null # how many programs run at the same time; null means as many as the cores and memory allow
  sandbox: bubblewrap # or podman, or docker
  scheduler: null # the address of a Dask scheduler, to judge on a cluster

# The authoring model writes what the build lacks: reference solutions, generators of inputs and brute forces.
# It is optional, and is off until both base_url and model are set. The API key comes from OPENAI_API_KEY.
# `dvc repro screen && multi-lcb translate --dry-run` estimates its requests and tokens, and sends nothing.
authoring:
  base_url: null # an OpenAI-compatible endpoint
  model: null # the endpoint's name for the model
  max_requests: 100 # the most requests that one run of one stage may send
  max_tokens: 1000000 # the most tokens that it may use, counting prompts, thinking and replies
  max_reply_tokens: 8192 # the token limit of each reply
  token_limit_field: max_tokens # or max_completion_tokens; the build switches to that if the endpoint asks for it
  temperature: null # null leaves it out of the request, because many models refuse it
  top_p: null # the same
  repairs: 2 # how many times the model may correct a reply that fails
  concurrency: 8 # how many requests are sent at the same time

# Where to publish on the Hugging Face Hub. Publishing is off until both repo and tag are set, and a DVC experiment
# never publishes. The token comes from `hf auth login`, or from HF_TOKEN.
publish:
  repo: null # such as my-org/multi-lcb
  tag: null # v6.0 for the first build of LiveCodeBench's release v6, then v6.1 for a correction
  private: false # true creates a private repository, and refuses a public one
  allow_sample: false # true allows publishing the sample problems, for a rehearsal
  refuse: null # the checks that stop a release; null means [dropped, unsettled, unproven, failed, unfinished]
  overwrite: null # to replace files that someone edited on the Hub, the commit that the error message names
  source_url: null # the address of this repository, for a link on the dataset card
