#!/bin/sh
# Installs the committed Loop from its git URL, outside the checkout, and runs the demo with an empty
# cache. Then builds a crate that depends on it. It compiles everything again, so `make test` skips it.
set -eu
repository=file://$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$scratch/target}" CARGO_PROFILE_DEV_DEBUG=false
export LOOP_CACHE="$scratch/cache" LOOP_STORE="$scratch/store"

cargo install --debug --locked --git "$repository" --root . loop-cli
bin/loop demo

cargo new --vcs none user
cd user
git -C "${repository#file://}" show HEAD:examples/checkout.rs >src/main.rs
cargo add loop-core --git "$repository"
cargo add tokio --features full
cargo check
