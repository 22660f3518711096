#!/bin/sh
# The real window on desktops set up in other ways: keyboard layouts, and the size of text.
# Usage: desktop.sh BUILD_DIR
set -eu
. "$(dirname "$0")/display.sh"
export LC_ALL=C.UTF-8

remembers() {
    grep -q "\"$1\": *$2" "$XDG_DATA_HOME/footpath/preferences.json" ||
        { echo "$1 is not $2" && cat "$XDG_DATA_HOME/footpath/preferences.json" && exit 1; }
}

saved() {
    ! titled harbour.json
}

# Keys go by their X key codes, which are places: 37 is Ctrl, 108 AltGr and 36 Return.
# Arguments: the layout, then its keys for Ctrl+-, ], [, Ctrl+A and Ctrl+Q, and what key 38 types.
try_layout() {
    rm -rf "$XDG_DATA_HOME" ./*.json
    setxkbmap "$1"
    start harbour.json
    xdotool key "$2" "$3" "$3" "$3" "$4" 37+39 "$5" 38 "$5" 37+54 114 38 36
    await test -f "$7$7.json"
    await saved
    xdotool key "$6"
    wait "$pid"
    pid=
    remembers scale_percent '[6-9][0-9]\b'
    remembers brush_size 3
}

try_layout fr 37+15 108+20 108+14 37+24 37+38 q
try_layout de 37+61 108+18 108+17 37+38 37+24 a
try_layout ru 37+20 35 34 37+38 37+24 ф
setxkbmap us

# The window's size is remembered in points.
echo 'Xft.dpi: 120' | xrdb -nocpp
start harbour.json
quit
remembers window_width 1024
echo "The window followed the desktop."
