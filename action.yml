name: wikifold
description: Fold new notes into a Markdown wiki, and open a pull request for what needs a person's decision.
branding:
  icon: book-open
  color: blue

inputs:
  mode:
    description: >-
      `fold` folds, pushes and opens pull requests. `check` lints the wiki and previews the fold with the
      builtin extractor; it writes nothing and needs no secret. `extract` only fills the extraction cache for
      one `shard` of a large archive.
    default: fold
  token:
    description: Pushes and opens pull requests. Needs `contents` and `pull-requests` write access.
    default: ${{ github.token }}
  model:
    description: A litellm model name; give its key under `env`. Empty uses `.wikifold.yml`, else `builtin`.
    default: ""
  api-base:
    description: The model's endpoint, if it is not the provider's own.
    default: ""
  all:
    description: "`true` folds every pending note, not just the first 50."
    default: "false"
  shard:
    description: For `extract`, which part of the pending notes to take, such as `2/8`.
    default: 1/1
  path:
    description: Where the repository is checked out.
    default: .

outputs:
  commit:
    description: The last commit that the fold made. Empty if it made none.
    value: ${{ steps.report.outputs.commit }}
  folded:
    description: How many notes were folded.
    value: ${{ steps.report.outputs.folded }}
  failed:
    description: How many notes failed and stay pending.
    value: ${{ steps.report.outputs.failed }}
  remaining:
    description: How many notes are left for the next run.
    value: ${{ steps.report.outputs.remaining }}
  pull-requests:
    description: The URLs of wikifold's open pull requests, as a JSON list.
    value: ${{ steps.report.outputs.pull-requests }}
  report:
    description: The path of a file with the output of `wikifold fold --json`.
    value: ${{ steps.fold.outputs.report }}

# Python always runs with -I: the working directory is the wiki, and nothing in it may be imported.
runs:
  using: composite
  steps:
    - name: Find Python
      id: python
      uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
      with:
        python-version: "3.12"
        update-environment: false

    - name: Name the cache
      id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        key=$({ echo "$PYTHON"; cat "$GITHUB_ACTION_PATH/action-requirements.txt"; } | git hash-object --stdin)
        echo "key=wikifold-$RUNNER_OS-$RUNNER_ARCH-$key" >>"$GITHUB_OUTPUT"
        echo "venv=$RUNNER_TEMP/wikifold-venv" >>"$GITHUB_OUTPUT"
        # In a container or on a self-hosted runner, this Python finds its library only by this path.
        # setup-python would set it, but also change the PATH of the caller's later steps.
        echo "libraries=${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" >>"$GITHUB_OUTPUT"

    - name: Restore the dependencies
      uses: actions/cache@cdf6c1fa76f9f475f3d7449005a359c84ca0f306 # v5.0.3
      with:
        path: ${{ steps.install.outputs.venv }}
        key: ${{ steps.install.outputs.key }}

    - name: Install wikifold
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        VENV: ${{ steps.install.outputs.venv }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
      run: |
        [[ -x $VENV/bin/python ]] || "$PYTHON" -I -m venv "$VENV"
        install() { "$VENV/bin/python" -I -m pip install --quiet --disable-pip-version-check --no-deps "$@"; }
        install --no-compile --require-hashes --only-binary :all: -r "$GITHUB_ACTION_PATH/action-requirements.txt"
        install --no-build-isolation --no-index --force-reinstall "$GITHUB_ACTION_PATH"

    - name: Fold
      id: fold
      shell: bash
      env:
        VENV: ${{ steps.install.outputs.venv }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        MODE: ${{ inputs.mode }}
        MODEL: ${{ inputs.model }}
        API_BASE: ${{ inputs.api-base }}
        SHARD: ${{ inputs.shard }}
        ALL: ${{ inputs.all }}
        WIKI: ${{ inputs.path }}
        GITHUB_TOKEN: ${{ inputs.mode == 'fold' && inputs.token || '' }}
      run: |
        results=$(mktemp -d "$RUNNER_TEMP/wikifold.XXXXXX")
        printf 'results=%s\nreport=%s\n' "$results" "$results/fold.json" >>"$GITHUB_OUTPUT"
        [[ -z $MODEL ]] || export WIKIFOLD_MODEL=$MODEL
        [[ -z $API_BASE ]] || export WIKIFOLD_API_BASE=$API_BASE
        fold=(fold --json)
        [[ $ALL != true ]] || fold+=(--all)
        status=0
        wikifold() { "$VENV/bin/wikifold" -C "$WIKI" "$@" 2>&1 >"$results/$1.json" | tee -a "$results/log"; }

        # The runner would obey a command in a note's name, so it is told not to listen.
        resume=$("$VENV/bin/python" -I -c 'import secrets; print(secrets.token_hex())')
        echo "::stop-commands::$resume"
        case $MODE in
          fold) wikifold "${fold[@]}" --push || status=$? ;;
          extract) wikifold "${fold[@]}" --shard "$SHARD" || status=$? ;;
          check)
            wikifold check --json || status=$?
            WIKIFOLD_MODEL=builtin wikifold "${fold[@]}" --dry-run || status=$?
            ;;
          *) echo "mode must be fold, check or extract" | tee "$results/log" && status=2 ;;
        esac
        printf '\n::%s::\n' "$resume"
        exit "$status"

    - name: Report
      id: report
      if: ${{ !cancelled() && steps.fold.outputs.results != '' }}
      shell: bash
      env:
        VENV: ${{ steps.install.outputs.venv }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        WIKI: ${{ inputs.path }}
        RESULTS: ${{ steps.fold.outputs.results }}
      run: |
        "$VENV/bin/wikifold" -C "$WIKI" action "$RESULTS"
