#!/bin/sh
# The real window on desktops set up in other ways: keyboard layouts, the size of text, and a
# window manager.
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

sized() {
    xdotool getwindowgeometry "$(titled harbour.json)" | grep -q "Geometry: $1"
}

# Only a window manager can give the whole screen. It ends with the display.
echo 'Xft.dpi: 96' | xrdb -nocpp
XDG_CACHE_HOME=$scratch openbox >/dev/null 2>&1 &
await xdotool get_num_desktops
start harbour.json --size 900x600
for leave in F11 Escape; do
    xdotool key F11
    await sized 1280x720
    xdotool key $leave
    await sized 900x600
done
xdotool key F11
await sized 1280x720
quit
remembers window_width 900
echo "The window followed the desktop."
