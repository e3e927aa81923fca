# Folds the notes that reach {{branch}}, and opens a pull request for each Review Fold.
#
# Two things to do once:
# 1. On both `uses:` lines marked SET THIS, replace OWNER/wikifold@COMMIT with the repository that holds
#    your copy of wikifold and the full id of a commit in it.
# 2. On GitHub, under Settings > Actions > General, turn on
#    "Allow GitHub Actions to create and approve pull requests".
name: wikifold

on:
  push:
    branches: ["{{branch}}"]
  pull_request:
    branches: ["{{branch}}"]
    types: [opened, synchronize, reopened, closed]
  workflow_dispatch:
    inputs:
      all:
        description: Fold every pending note, not just the first 50
        type: boolean
  schedule:
    # Weekly, for whatever a skipped or cancelled run left behind.
    - cron: "23 5 * * 1"

permissions: {}

jobs:
  fold:
    name: Fold
    if: >-
      github.event_name != 'pull_request' ||
      (github.event.action == 'closed' &&
      startsWith(github.head_ref, 'fold/') &&
      github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write # to push folds and review branches
      issues: write # to create the label that reviews get
      pull-requests: write # to open reviews and read the answers
    concurrency:
      group: wikifold-fold
      cancel-in-progress: false
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          ref: "refs/heads/{{branch}}"
          persist-credentials: false
      - uses: OWNER/wikifold@COMMIT # SET THIS
        with:
          all: ${{ inputs.all }}
          # To use a model in place of the builtin extractor, name it and pass its key:
          # model: anthropic/claude-haiku-4-5
        # env:
        #   ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}

  check:
    name: Check
    if: github.event_name == 'pull_request' && github.event.action != 'closed'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    concurrency:
      group: wikifold-check-${{ github.event.pull_request.number }}
      cancel-in-progress: true
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          fetch-depth: 0 # a note with no date of its own takes that of its commit
          persist-credentials: false
      - uses: OWNER/wikifold@COMMIT # SET THIS
        with:
          mode: check
