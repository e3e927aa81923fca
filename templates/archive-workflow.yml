# Folds an archive that is too large for one job. The shards call the model side by side, and the last job
# folds from their results. Start it from the Actions tab; if it stops, start it again.
#
# Copy it to .github/workflows/, then:
# 1. On both `uses:` lines marked SET THIS, replace OWNER/wikifold@COMMIT as in wikifold.yml.
# 2. Name your model and its key, in both jobs.
name: wikifold archive

on:
  workflow_dispatch:

permissions: {}

concurrency:
  group: wikifold-archive
  cancel-in-progress: false

env:
  WIKIFOLD_MODEL: anthropic/claude-haiku-4-5
  # Model calls at once, in each shard. All shards share the provider's rate limit.
  WIKIFOLD_CONCURRENCY: "4"
  # Dollars that each job may spend.
  WIKIFOLD_BUDGET: "10"

jobs:
  extract:
    name: Extract shard ${{ matrix.shard }}
    runs-on: ubuntu-latest
    timeout-minutes: 350
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8] # any length, counting from 1
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          fetch-depth: 0 # a note with no date of its own takes that of its commit
          persist-credentials: false
      - name: Restore what earlier runs paid for
        uses: actions/cache/restore@cdf6c1fa76f9f475f3d7449005a359c84ca0f306 # v5.0.3
        id: earlier
        with:
          path: ${{ runner.temp }}/extractions
          key: wikifold-shard-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: wikifold-shard-${{ matrix.shard }}-
      - uses: OWNER/wikifold@COMMIT # SET THIS
        timeout-minutes: 330 # leaves time to save what is done
        with:
          mode: extract
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
        env:
          WIKIFOLD_EXTRACTIONS: ${{ runner.temp }}/extractions
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env]
      - name: Save it for later runs
        if: always()
        uses: actions/cache/save@cdf6c1fa76f9f475f3d7449005a359c84ca0f306 # v5.0.3
        with:
          path: ${{ runner.temp }}/extractions
          key: ${{ steps.earlier.outputs.cache-primary-key }}
      - name: Hand it to the last job
        if: always()
        uses: actions/upload-artifact@b7c566a772e6b6bfb58ed0dc250532a479d7789f # v6.0.0
        with:
          name: extractions-${{ matrix.shard }}
          path: ${{ runner.temp }}/extractions
          if-no-files-found: ignore
          overwrite: true
          retention-days: 3

  fold:
    name: Fold
    needs: extract
    # One failed note must not hold up the rest. This job asks the model for whatever a shard left undone.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 350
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
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/download-artifact@37930b1c2abaa49bbe596cd826c3c89aef350131 # v7.0.0
        with:
          pattern: extractions-*
          merge-multiple: true
          path: ${{ runner.temp }}/extractions
      - uses: OWNER/wikifold@COMMIT # SET THIS
        with:
          all: "true"
        env:
          WIKIFOLD_EXTRACTIONS: ${{ runner.temp }}/extractions
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env]
