#!/bin/sh
# The real ffmpeg, but for one line of its list of devices.
ffmpeg "$@" | grep -v x11grab
