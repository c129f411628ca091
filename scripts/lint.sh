#!/bin/sh
# Runs every linter, or those named: rust, python, javascript, workflows.
# The linters are pinned here, and installed under target/.
set -eu
cd "$(dirname "$0")/.."

PYTHON_TOOLS='ruff==0.17.8 mypy==2.5.0'
NODE_TOOLS='typescript@7.1.2 @types/node@20.19.0'
ACTIONLINT=1.7.12
TOOLS=$PWD/target/lint

has() { command -v "$1" >/dev/null 2>&1; }

# The files that match, whether committed or new.
files() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

# The same, without tests and their fixtures.
sources() {
    files "$@" | grep -Ev '(^|/)(tests|fixtures)/' || true
}

# provide NAME PINS: calls install_NAME FOLDER, unless that has been done for these pins.
provide() {
    [ "$(cat "$TOOLS/$1/pins" 2>/dev/null)" = "$2" ] && return
    rm -rf "${TOOLS:?}/$1"
    mkdir -p "$TOOLS/$1"
    "install_$1" "$TOOLS/$1"
    echo "$2" >"$TOOLS/$1/pins"
}

install_python() {
    python3 -m venv "$1"
    # shellcheck disable=SC2086 # a list of words
    "$1/bin/pip" install --quiet --disable-pip-version-check $PYTHON_TOOLS
}

install_node() {
    # shellcheck disable=SC2086 # a list of words
    npm install --prefix "$1" --no-save --no-audit --no-fund --loglevel=error $NODE_TOOLS
}

install_actionlint() {
    if has micromamba; then
        rmdir "$1"
        micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge \
            "actionlint=$ACTIONLINT"
    elif has go; then
        GOBIN=$1/bin go install "github.com/rhysd/actionlint/cmd/actionlint@v$ACTIONLINT"
    elif has brew; then
        # Homebrew has only its latest version, and puts it on PATH.
        brew install actionlint
    else
        echo "Put actionlint $ACTIONLINT on PATH, or micromamba, Go or Homebrew to install it." >&2
        exit 1
    fi
}

lint_rust() {
    cargo fmt --all --check
    python3 scripts/circles.py loop-core/src loop-capture/src
    cargo clippy --locked --workspace --all-targets -- -D warnings
}

lint_python() {
    [ -n "$(files '*.py' '*.pyi')" ] || return 0
    provide python "$PYTHON_TOOLS"
    "$TOOLS/python/bin/ruff" check .
    "$TOOLS/python/bin/ruff" format --check .
    typed=$(sources '*.py' '*.pyi')
    # shellcheck disable=SC2086 # a list of paths
    [ -z "$typed" ] || "$TOOLS/python/bin/mypy" $typed
}

# Scripts share one global scope with those beside them and no others, so each folder is checked
# by itself: with its own tsconfig.json if it has one, and otherwise with the one at the top.
lint_javascript() {
    provide node "$NODE_TOOLS"
    for folder in $(sources '*.js' '*.mjs' '*.cjs' | sed 's|^|./|; s|/[^/]*$||' | sort -u); do
        config=$folder/tsconfig.json
        if [ "$folder" = . ] || [ ! -f "$config" ]; then
            config=$TOOLS/node/tsconfig.json
            printf '{"extends": "%s", "include": ["%s"]}\n' "$PWD/tsconfig.json" "$PWD/$folder/*" >"$config"
        fi
        echo "tsc $folder"
        "$TOOLS/node/node_modules/.bin/tsc" --project "$config" --allowJs --checkJs --strict \
            --noEmit --typeRoots "$TOOLS/node/node_modules/@types"
    done
}

# The linters that it would call if they were there are off, so that every machine says the same.
lint_workflows() {
    has actionlint || provide actionlint "$ACTIONLINT"
    PATH=$PATH:$TOOLS/actionlint/bin actionlint -shellcheck= -pyflakes= .github/workflows/*.yml
}

[ $# -gt 0 ] || set -- workflows python javascript rust
for language in "$@"; do
    "lint_$language"
done
