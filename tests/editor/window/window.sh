#!/bin/sh
# The real window under a virtual display, as a new user would try it. Usage: window.sh BUILD_DIR
set -eu
. "$(dirname "$0")/display.sh"
cli=$1/footpath-cli

has_copy() {
    grep -q '#' "$XDG_DATA_HOME"/footpath/recovery/*/level.json
}

has_no_copy() {
    ! has_copy
}

for grid in square hex; do
    start harbour.json
    xdotool key ctrl+n type 20
    xdotool key Tab type 14
    xdotool key Return
    await titled untitled
    [ $grid = hex ] || xdotool mousemove 105 196 click 1
    xdotool mousemove 600 100 mousedown 1 mousemove 610 400 mouseup 1
    xdotool key s mousemove 380 200 click 1 key g mousemove 850 200 click 1
    xdotool mousemove 156 343 click 1 key Home Right End ctrl+s type $grid
    xdotool key Return
    await titled $grid.json
    quit

    grep -qE '"shape": "(3x3|disc1)"' $grid.json
    grep -q '#' $grid.json
    [ $grid = square ] || grep -q '"grid": "hex-even-q"' $grid.json
    [ $grid = hex ] || ! grep -q '"grid": "hex' $grid.json
    "$cli" solve $grid.json --json | grep -q '"status": *"found"'

    start $grid.json $grid.json
    xdotool key ctrl+shift+s type again-$grid
    xdotool key Return
    await titled again-$grid.json
    quit
    cmp $grid.json again-$grid.json
done

# Work survives a kill.
start harbour.json
xdotool key ctrl+n Return
await titled untitled
xdotool mousemove 600 300 click 1
await has_copy
kill -9 "$pid"
wait "$pid" || true
start harbour.json
xdotool key Return
await titled 'untitled\*'
xdotool key ctrl+s type recovered
xdotool key Return
await titled recovered.json
quit
grep -q '#' recovered.json

# A stroke ends when the window loses the focus, and the next press is not lost.
row='"............"'
echo "{\"footpath\": 1, \"map\": [$row, $row, $row, $row, $row, $row, $row, $row]}" >blank.json
start blank.json blank.json
own=$(titled blank.json)
xdotool mousemove 440 250 mousedown 1 windowfocus "$(xdotool search --maxdepth 0 --name '')"
await titled 'blank.json\*'
xdotool windowmove --sync "$own" 0 -100 mousemove 1270 710 mouseup 1
xdotool windowmove --sync "$own" 0 0
xdotool windowfocus --sync "$own" mousemove 600 350 mousemove 780 450 click 1 key ctrl+s
await titled blank.json
quit
[ "$(tr -cd '#' <blank.json)" = '##' ]

# A signal, or the loss of the display, ends the editor with no question and no lost work. Undo
# removes the first recovery copy, and the next is not yet due when the editor is ended.
for cause in TERM HUP INT display; do
    rm -rf "$XDG_DATA_HOME"
    start blank.json blank.json
    xdotool mousemove 600 350 click 1
    await has_copy
    xdotool key ctrl+z
    await has_no_copy
    xdotool key ctrl+y
    await titled 'blank.json\*'
    if [ $cause = display ]; then
        xdotool windowkill "$(titled 'blank.json\*')"
        wait "$pid"
    else
        kill -s $cause "$pid"
        wait "$pid" || [ "$(kill -l $?)" = $cause ]
    fi
    pid=
    grep -q blank.json "$XDG_DATA_HOME/footpath/preferences.json"
    has_copy
done
echo "The window did all that was asked."
