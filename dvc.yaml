# The pipeline: pull, convert, screen, validate, strengthen, package, publish. See docs/reference/pipeline.md.
# Every output persists, so a stage redoes only what changed and a failure leaves the last dataset whole.
# An output is `*cached` in DVC, or `*in_git` because people read it.
vars:
- run: env PATH="$PATH:.venv/bin" multi-lcb stage

stages:
  # Checks params.yaml, and writes a digest of the code that each stage imports to build/params/.
  params:
    cmd: ${run} params
    params: [params.yaml: null]
    deps: [builder/multi_lcb]
    outs:
    - build/params: &cached {persist: true}
    - build/runtimes/names.txt: *cached
    - build/references/names.txt: *cached

  # These two write a digest of each folder of your own, if params.yaml names any.
  runtime:
    foreach: ${runtimes}
    do:
      cmd: ${run} runtime ${key}
      deps: ['${item}']
      outs: ['build/runtimes/${key}.sha256': *cached]
  references:
    foreach: ${references}
    do:
      cmd: ${run} references ${key}
      deps: ['${item}']
      outs: ['build/references/${key}.sha256': *cached]

  # Finds or downloads upstream's files, and indexes them.
  pull:
    cmd: ${run} pull
    params: [benchmark, source]
    deps: [build/params/pull.json, '${source}']
    outs: [build/pull/upstream.json: *cached]

  # Turns upstream's problems into tasks and tests for any language.
  convert:
    cmd: ${run} convert
    params: [errata, libraries, validate, authoring]
    deps: [build/params/convert.json, build/pull/upstream.json, '${errata}', runtimes, build/runtimes]
    outs:
    - build/convert/data: *cached
    - build/convert/cache: *cached
    - build/rewrites: *cached
    - build/statements.yaml: &in_git {persist: true, cache: false}
    - build/convert/review.json: *in_git
    - build/convert/checkers: *in_git
    - build/convert/by_month.csv: *in_git
    metrics: [build/convert/metrics.json: *in_git]

  # Collects reference solutions, and judges them until one passes for each task and language.
  screen:
    cmd: ${run} screen
    params: [benchmark, source, languages, libraries, validate, generated_tests, submissions, references, repositories]
    deps: [build/params/screen.json, build/convert/data, build/references, hub/submissions.yaml, '${errata}', sample,
      runtimes, build/runtimes]
    outs: [build/screen: *cached]

  # Has the authoring model translate the references that are missing, and gives each task and language a status.
  validate:
    cmd: ${run} validate
    params: [benchmark, languages, libraries, validate, authoring]
    deps: [build/params/validate.json, build/convert/data, build/screen, runtimes, build/runtimes]
    outs:
    - build/translations: *cached
    - build/translate: *cached
    - build/validate/matrix.jsonl: *cached
    - build/validate/trials.jsonl: *cached
    - build/validate-review.json: *in_git
    - build/validate/coverage.csv: *in_git
    metrics: [build/validate/metrics.json: *in_git]

  # Generates more tests, whose answers independent references agree on.
  strengthen:
    cmd: ${run} strengthen
    params: [benchmark, errata, languages, libraries, validate, generated_tests, authoring]
    deps: [build/params/strengthen.json, build/convert/data, build/screen, build/translate, build/translations,
      build/validate/matrix.jsonl, '${errata}', runtimes, build/runtimes]
    outs:
    - build/strengthen: *cached
    - build/strengthen-review.json: *in_git

  # Writes the dataset. It bundles the runner, so it depends on every file of the wheel.
  package:
    cmd: ${run} package
    params: [languages, generated_tests]
    deps: [build/pull/upstream.json, build/convert/data, build/convert/review.json, build/screen, build/translate,
      build/validate/matrix.jsonl, build/strengthen, build/runtimes, builder/multi_lcb, hf_card, hub, runtimes, sample, schemas,
      LICENSE, pyproject.toml]
    outs: [multi-lcb: *cached]

  # Releases it on the Hugging Face Hub, once params.yaml names a repository and a tag.
  publish:
    cmd: ${run} publish
    params: [publish]
    deps: [multi-lcb]
    outs: [build/publish: *in_git]

plots:
- build/validate/coverage.csv:
    {title: Coverage by language, template: .dvc/plots/stacked_bars.json, x: language, y: tasks}
- build/convert/by_month.csv:
    {title: Tasks by month and difficulty, template: .dvc/plots/stacked_bars.json, x: month, y: tasks}
