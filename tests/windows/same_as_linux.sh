#!/bin/sh
# For every sample level and map, both programs print and save the same bytes.
# Usage: same_as_linux.sh LINUX_CLI WINDOWS_CLI
set -eu
root=$(readlink -f "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cli() {
    echo "footpath-cli $*"
    $launcher "$program" "$@" 2>&1 || echo "status $?"
}

# results NAME PROGRAM LINKED [LAUNCHER], where LINKED is how a user of that system may spell a map.
results() (
    program=$2
    launcher=${4-}
    mkdir -p "$scratch/$1/out"
    cd "$scratch/$1"
    cp -R "$root/levels" "$root/tests/formats/cases" .
    cp -R "$root/tests/interchange/data" maps
    cli check --json levels/*.json cases/*/*.json >out/check
    for level in levels/*.json; do
        out=out/${level##*/}
        cli solve "$level" --json --nearest --smooth --steps "$out.csv"
        cli solve "$level" --json --prepare
        cli explain "$level" --json
        cli convert "$level" "$out"
    done >out/levels
    find maps -type f | sort | while read -r map; do
        cli convert "$map" "out/${map##*/}.json" </dev/null
    done >out/maps
    cp -R maps "我的 карты"
    cli convert "$3" out/linked.json --link --accept holes >log
    printf '%s' '{"footpath": 3, "source": {"file": "..\\我的 карты\\yard.tmx", "accept": "holes"}}' \
        >out/typed.json
    cli check --json out/linked.json out/typed.json >out/linked
)

# A level among the maps names its source there.
cp -R "$root/tests/released" "$scratch"
results linux "$1" '我的 карты/yard.tmx'
results windows "$2" '.\我的 КАРТЫ\YARD.tmx' wine
grep -qF '"../我的 карты/yard.tmx"' "$scratch/windows/out/linked.json"
if grep '^status 2' "$scratch/linux/out/linked"; then
    exit 1
fi
grep -q '"expanded"' "$scratch/linux/out/levels"
diff -r "$scratch/linux/out" "$scratch/windows/out"
