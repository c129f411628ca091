#!/bin/sh
# The real ffmpeg, but for the proof, on which it fails.
case "$*" in *proof.mp4*) exit 1 ;; esac
exec ffmpeg "$@"
