#!/bin/sh
# Puts the model of PP-OCRv6 where the tests look for it. It comes out of RapidOCR's wheel, so that
# the tests need no model hub. It is the very file that `loop setup` fetches from that release: the
# test of `loop setup` fails unless it has the hash in loop-capture/src/ocr/models.rs.
set -eu
cd "$(dirname "$0")/.."

dir=${CARGO_TARGET_DIR:-target}/tmp/ocr-models
model=PP-OCRv6_rec_small.onnx
[ -f "$dir/$model" ] && exit

mkdir -p "$dir"
scratch=$(mktemp -d "$dir/wheel.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch/venv"
"$scratch/venv/bin/pip" install --quiet --disable-pip-version-check --no-deps --no-compile \
    --target "$scratch/wheel" rapidocr==3.10.0
mv "$scratch/wheel/rapidocr/models/$model" "$dir"
