# Installed by wikifold. Shared by its hooks; `wikifold hook install` rewrites it.

# The interpreter's full path, because GUI clients run hooks with a short PATH.
python=@PYTHON@
hooks=$(dirname "$0")
state=$(git rev-parse --git-dir)
@FOLDERS@

# Runs the hook that was here before, if any. A shell script keeps its name, which husky reads.
run_earlier() {
    name=$1
    shift
    [ -x "$hooks/$name.before-wikifold" ] || return 0
    case $(head -n 1 "$hooks/$name.before-wikifold") in
    '#!/bin/sh' | '#!/usr/bin/env sh') sh -c '. "$0.before-wikifold"' "$hooks/$name" "$@" ;;
    *) "$hooks/$name.before-wikifold" "$@" ;;
    esac
}

run_wikifold() {
    # A hooks folder can be shared with clones and repositories that never asked for wikifold.
    git config --local merge.wikifold.driver >/dev/null || return 0
    if [ -x "$python" ]; then
        "$python" -P -m wikifold hook run "$1"
    elif command -v wikifold >/dev/null; then
        wikifold hook run "$1"
    else
        echo "wikifold is no longer at $python; install it and run: wikifold hook install" >&2
    fi
}

# Reads file names. Starting Python costs time, so other commits never do.
touches_wiki() {
    grep -Eq '(^"?|/)('"$inboxes|$folders"')/|^\.wikifold\.yml$'
}

# Whether this clone has ever folded in the background.
uses_background() {
    [ -e "$state/wikifold-background" ]
}

# pre-commit has read the settings, so nothing waits for Python a second time.
start_background_fold() {
    [ -e "$state/wikifold-detach" ] && rm -f "$state/wikifold-detach" && [ -x "$python" ] || return 1
    branch=$(git symbolic-ref --quiet HEAD) || return 1
    nohup "$python" -P -m wikifold hook work "$branch" </dev/null >/dev/null 2>&1 &
    echo 'Folding in the background; `wikifold status` shows the result.'
}

show_background_news() {
    news=$state/wikifold/background-news
    [ -s "$news" ] && mv "$news" "$news.$$" && cat "$news.$$" && rm "$news.$$"
}

was_interrupted() {
    git rev-parse --quiet --verify refs/worktree/wikifold-sync >/dev/null
}

has_merged_review() {
    [ -n "$(git ls-files -- 'events/decisions/*.md' '*/events/decisions/*.md')" ]
}
