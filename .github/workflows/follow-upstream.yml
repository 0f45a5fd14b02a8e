name: Follow upstream

on:
  schedule:
    - cron: "23 5 * * *"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

concurrency: follow-upstream

jobs:
  follow:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install --constraint constraints.txt .
      - name: Open a pull request if a release file or a file of references is new or changed
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          changes="$(multi-lcb follow)"
          if [ -z "$changes" ]; then exit 0; fi

          # One branch for each pair of pins, so that a pull request is opened once, even if it was closed.
          branch="upstream/$(cat hub/pin.yaml hub/submissions.yaml | git hash-object --stdin | cut -c 1-12)"
          opened="$(gh pr list --head "$branch" --state all --json number --jq '.[].number')"
          if [ -n "$opened" ]; then exit 0; fi

          git switch --create "$branch"
          git -c user.name='github-actions[bot]' \
            -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --message 'Follow upstream' --message "$changes" hub/pin.yaml hub/submissions.yaml
          git push --force origin "$branch"
          gh pr create --head "$branch" --title 'Follow upstream' \
            --body "$changes"$'\n\nTo build and publish it, see docs/reference/releases.md.'
