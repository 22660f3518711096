#!/bin/sh
# The editor's command line with no display. Usage: pictures.sh BUILD_DIR
set -eu
editor=$1/footpath
levels=$1/share/footpath/levels
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_DATA_HOME="$scratch/state" XDG_RUNTIME_DIR="$scratch"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER

refuses() {
    cause=$1
    shift
    status=0
    "$editor" "$@" 2>error || status=$?
    [ "$status" -eq 2 ] && grep -q -e "$cause" error || { echo "$*: $status $(cat error)" && exit 1; }
}

"$editor" "$levels/sofa.json" --screenshot end.png --size 320x240
"$editor" "$levels/sofa.json" --screenshot again.png --size 320x240
"$editor" "$levels/sofa.json" --screenshot early.png --size 320x240 --step 5
file end.png | grep -q 'PNG image data, 320 x 240'
cmp end.png again.png
if cmp -s end.png early.png; then echo "--step changed nothing" && exit 1; fi

"$editor" --record search.gif --size 200x160
file search.gif | grep -q 'GIF image data, version 89a, 200 x 160'
"$editor" --help | grep -q -e --record
"$editor" --version | grep -q '^footpath [0-9]'

refuses 'no display'
refuses missing.json missing.json --screenshot out.png
refuses 'does not apply to hexes' --algo jps --screenshot out.png
refuses 'must end in .png' --screenshot out.jpg
refuses nowhere --screenshot nowhere/out.png
refuses --size --size 10
[ ! -e out.png ]

"$editor" "$levels/sofa.json" --screenshot end.png --size 320x240
cp end.png map.png
refuses 'add --force' map.png --screenshot map.png
cmp end.png map.png
"$editor" map.png --screenshot map.png --force 2>/dev/null
if cmp -s end.png map.png; then echo "--force wrote nothing" && exit 1; fi
echo "The pictures are as asked."
