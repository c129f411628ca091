#!/bin/sh
# Builds the wheel, installs it in a virtual environment, and tests the package, its stubs and the
# MCP server there. Further arguments go to pytest.
set -eu
cd "$(dirname "$0")/.."

PINS='maturin==1.16.0 mcp==2.4.1 mypy==2.5.0 pytest==9.2.0'
VENV=$PWD/target/python

if [ "$(cat "$VENV/pins" 2>/dev/null)" != "$PINS" ]; then
    python3 -m venv --clear "$VENV"
    # shellcheck disable=SC2086 # a list of words
    "$VENV/bin/pip" install --quiet --disable-pip-version-check $PINS
    echo "$PINS" >"$VENV/pins"
fi

rm -rf "$VENV/wheel"
"$VENV/bin/maturin" build --profile dev --out "$VENV/wheel" --compatibility linux --compression-level 1
"$VENV/bin/pip" install --quiet --disable-pip-version-check --force-reinstall "$VENV"/wheel/*.whl
(cd "$VENV" && bin/python -m mypy.stubtest the_loop._native)
"$VENV/bin/pytest" --quiet -p no:cacheprovider loop-py/tests "$@"
