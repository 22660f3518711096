#!/bin/sh
# The zip as a new user would try it, from a folder with a Chinese name. It runs within with-wine.
# Usage: zip.sh ZIP
set -eu
patience=90
. "$(dirname "$0")/../support/await.sh"
scratch=$(mktemp -d "$WINEPREFIX/drive_c/我的 地图 XXXX")
folder="C:\\${scratch##*/}"
state=$WINEPREFIX/drive_c/users/$(id -un)/AppData/Local/Footpath
pid=

set_dpi() {
    wine reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD /d "$1" /f >/dev/null
}

clean_up() {
    [ -z "$pid" ] || kill -9 "$pid" || true
    set_dpi 96
    rm -rf "$scratch" "$state"
}

trap clean_up EXIT
rm -rf "$state"
cd "$scratch"
unzip -q "$1"
mv footpath-*-windows program
editor=program/footpath.exe
cli=program/footpath-cli.exe

start() {
    title=$1
    shift
    wine "$editor" --size 1200x750 "$@" &
    pid=$!
    await titled "$title"
    xdotool windowfocus --sync "$(titled "$title")"
}

ended() {
    wait "$pid"
    pid=
}

paint() {
    xdotool mousemove --window "$(titled "$1")" 580 380 click 1
    await titled "$1\*"
}

echo "The programs need only Windows, and the zip has its notices."
for program in $editor $cli; do
    x86_64-w64-mingw32-objdump -p "$program" >headers
    for library in $(sed -n 's/.*DLL Name: //p' headers | tr A-Z a-z); do
        ls "$WINEPREFIX/drive_c/windows/system32/$library" >/dev/null
    done
done
grep -q 'Subsystem.*CUI' headers
x86_64-w64-mingw32-objdump -p $editor | grep -q 'Subsystem.*GUI'
for name in Footpath Jansson Expat zlib Zstandard libpng LibYAML GIFLIB FreeType SDL SDL_ttf \
    'The Inter font' 'The Material Icons font' 'The MinGW-w64 runtime'; do
    grep -qx "$name" program/NOTICES.txt
done

echo "Arguments may have drives, backslashes, wildcards and any script."
wine $cli check "$folder\\program\\share\\footpath\\levels\\*.json" >report
grep -qF "$folder\\program\\share\\footpath\\levels\\sofa.json" report
wine $editor 'program\share\footpath\levels\sofa.json' --screenshot "$folder\\沙发.png" --size 320x240
head -c 4 沙发.png | grep -q PNG

echo "A level is opened, painted and saved."
row='"............"'
echo "{\"footpath\": 1, \"map\": [$row, $row, $row, $row, $row, $row, $row, $row]}" >空.json
cp 空.json 落.json
start 空.json "$folder\\空.json"
paint 空.json
xdotool key ctrl+s
await titled 空.json
grep -q '#' 空.json
[ -z "$(tr -cd '\r' <空.json)" ]
xdotool key ctrl+q
ended

echo "Work survives a kill, and signing out."
start 落.json 落.json
paint 落.json
await sh -c 'grep -q "#" "$1"/recovery/*/level.json' - "$state"
kill -9 "$pid"
wait "$pid" || true
start harbour.json
xdotool key Return
await titled '落.json\*'
wine wineboot --end-session
wait "$pid" || true
grep -q '#' "$state"/recovery/*/level.json
rm -r "$state"

echo "At 150%, a window of 1200 pixels is 800 points, and is not stretched."
set_dpi 144
start 空.json 空.json
xdotool getwindowgeometry "$(titled 空.json)" | grep -q 1200x750
xdotool key ctrl+q
ended
grep -q '"window_width": 800' "$state/preferences.json"
