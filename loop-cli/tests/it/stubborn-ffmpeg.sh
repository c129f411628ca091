#!/bin/sh
# The real ffmpeg, but an encoder makes its file again and again until it is killed.
for output; do :; done
case $output in *.part) ;; *) exec ffmpeg "$@" ;; esac
trap '' TERM
while :; do true >"${output#file:}"; done
