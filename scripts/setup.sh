#!/bin/sh
# Installs the system packages that Loop needs and this machine lacks.
# With --dev, also those that its tests and linters need.
set -eu

MIN_NODE=20
# What the Next.js app of the tests asks for. The Vite app asks for less.
MIN_FIXTURE_NODE=18.18
# What Playwright's Chromium links to. It is used on Ubuntu, whose own Chromium is a snap.
CHROMIUM_LIBRARIES='libnss3, libgbm1, libxkbcommon0, libxcomposite1, libxdamage1, libxfixes3,
  libxrandr2, libpango-1.0-0, libcairo2, libasound2t64 | libasound2, libcups2t64 | libcups2,
  libatk-bridge2.0-0t64 | libatk-bridge2.0-0'

missing='' # for people
apt=''     # for `apt-get satisfy`
brew=''

has() { command -v "$1" >/dev/null 2>&1; }
quiet() { "$@" >/dev/null 2>&1; }

# need NAME DEBIAN_PACKAGES [HOMEBREW_PACKAGE]
need() {
    missing="${missing:+$missing, }$1"
    apt="${apt:+$apt, }$2"
    brew="$brew ${3:-}"
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        echo "Missing: $missing. As root, run: apt-get update && apt-get satisfy '$apt'" >&2
        exit 1
    fi
}

# node_is_at_least VERSION
node_is_at_least() {
    quiet node -e "process.exit(+(process.versions.node.localeCompare('$1', 'en', {numeric: true}) < 0))"
}

has_new_node() {
    has npm && node_is_at_least $MIN_NODE
}

is_debian() { quiet grep -x ID=debian /etc/os-release; }

# The system's packages may have no newer Node, as on Ubuntu 22.04, so this installs none.
refuse_old_node() {
    least=$MIN_FIXTURE_NODE
    # Playwright then fetches the headless shell.
    is_debian || has chromium-headless-shell || least=$MIN_NODE
    node_is_at_least "$least" && return
    echo "The tests need Node $least or later, and the one on PATH is $(node --version)." >&2
    echo "Get one from https://nodejs.org/en/download, or with nvm: nvm install $MIN_NODE" >&2
    exit 1
}

has_browser() {
    [ -n "${LOOP_CHROMIUM:-}" ] && return
    [ -d '/Applications/Google Chrome.app' ] || [ -d /Applications/Chromium.app ] && return
    for name in chromium-headless-shell chromium chromium-browser google-chrome-stable google-chrome; do
        path=$(command -v "$name") || continue
        case $path in /snap/*) continue ;; esac
        head -c 4096 "$path" | grep -q /snap/bin || return 0
    done
    return 1
}

check_browser() {
    has_browser && return
    if quiet grep -Ei '^ID(_LIKE)?=.*ubuntu' /etc/os-release; then
        # `loop setup` fetches the browser itself.
        libraries=$(printf %s "$CHROMIUM_LIBRARIES" | tr -d '\n')
        apt-get satisfy --simulate --no-install-recommends "$libraries" 2>/dev/null |
            grep -Eq '(^| )0 newly installed' || need "Chromium's libraries" "$libraries"
    else
        # In the other order, apt would let Chromium stand in for the shell, which starts faster.
        need 'Chromium or Chrome' 'chromium-headless-shell | chromium, chromium' google-chrome
    fi
}

check_runtime() {
    has cc || need 'a C compiler' build-essential
    has "${LOOP_FFMPEG:-ffmpeg}" || need ffmpeg ffmpeg ffmpeg
    has tesseract || need tesseract 'tesseract-ocr, tesseract-ocr-eng' tesseract
    check_browser
    # Where the system's Node is too old, `loop setup` gets one with pip.
    has_new_node || quiet python3 -m pip --version ||
        need "Node $MIN_NODE with npm, or Python with pip" 'python3-pip, ca-certificates' node
    if [ "$(uname)" = Linux ]; then
        for font in DejaVu Liberation; do
            fc-list 2>/dev/null | grep -q "$font Sans" ||
                need "the $font fonts" "fontconfig, fonts-dejavu-core, fonts-liberation"
        done
    fi
}

check_dev() {
    if has node; then refuse_old_node; fi
    has git || need git git git
    has openssl || need openssl openssl openssl
    has npm || need 'Node with npm' 'nodejs, npm' node
    quiet python3 -c 'import ensurepip, venv' || need 'Python with venv' python3-venv python
    if [ "$(uname)" = Linux ]; then
        has Xvfb || need Xvfb xvfb
        has xdotool || need xdotool xdotool
        has openbox || need openbox openbox
    fi
    # The web UI is tested in both, since they do not treat a page alike.
    if is_debian; then
        has chromium || need 'full Chromium' chromium
        has chromium-headless-shell || need "Chromium's headless shell" chromium-headless-shell
    fi
    quiet cargo fmt --version || rustup component add rustfmt
    quiet cargo clippy --version || rustup component add clippy
}

# The packages of the Vite and React app that the tests change. They go under target/.
install_fixtures() {
    root=$(dirname "$0")/..
    manifest=$root/loop-cli/tests/fixtures/tasks/package.json
    folder=$root/target/fixtures/tasks
    quiet cmp "$manifest" "$folder/installed.json" && return
    mkdir -p "$folder"
    cp "$manifest" "$folder/"
    (cd "$folder" && npm install --no-package-lock --no-audit --no-fund --loglevel=error)
    cp "$manifest" "$folder/installed.json"
}

# For the game that the tests play in a window.
install_pygame() {
    folder=$(dirname "$0")/../target/fixtures/pygame
    quiet "$folder/bin/python" -c 'import pygame' && return
    python3 -m venv --clear "$folder"
    "$folder/bin/python" -m pip install --quiet 'pygame-ce>=2.5,<3'
}

# Where the system has no package of it, Playwright's goes under target/.
install_headless_shell() {
    folder=$(cd "$(dirname "$0")/.." && pwd)/target/fixtures/browsers
    has chromium-headless-shell || [ -x "$folder/chromium-headless-shell" ] && return
    PLAYWRIGHT_BROWSERS_PATH=$folder npx --yes playwright-core@1.64 install --only-shell chromium
    shell=$(find "$folder" -type f \( -name chrome-headless-shell -o -name headless_shell \) | head -n 1)
    ln -sf "$shell" "$folder/chromium-headless-shell"
}

install_missing() {
    if [ "$(uname)" = Linux ] && has apt-get; then
        echo "Installing $missing." >&2
        # One broken source should not stop packages that come from the others.
        as_root apt-get update -qq || true
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get satisfy -y -qq --no-install-recommends "$apt"
    elif [ "$(uname)" = Darwin ] && has brew; then
        echo "Installing $missing." >&2
        # shellcheck disable=SC2086 # a list of words
        brew install $brew
    else
        echo "Install these, then run this again: $missing." >&2
        exit 1
    fi
}

if ! has cargo; then
    echo 'Install Rust with rustup, then run this again.' >&2
    exit 1
fi
check_runtime
if [ "${1:-}" = --dev ]; then check_dev; fi
if [ -n "$missing" ]; then install_missing; fi
if [ "${1:-}" = --dev ]; then
    refuse_old_node # one that was just installed
    install_fixtures
    install_pygame
    install_headless_shell
fi
