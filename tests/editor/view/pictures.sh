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
"$editor" --record search.gif --size 200x160 # replaces its own
file search.gif | grep -q 'GIF image data, version 89a, 200 x 160'
"$editor" --help | grep -q -e --record
"$editor" --version | grep -q '^footpath [0-9]'

refuses 'no display'
refuses missing.json missing.json --screenshot out.png
refuses 'cut corners' --grid square --corners one --algo jps --screenshot out.png
refuses 'must end in .png' --screenshot out.jpg
refuses nowhere --screenshot nowhere/out.png
refuses --size --size 10
[ ! -e out.png ]

"$editor" "$levels/sofa.json" --screenshot end.png --size 320x240
cp end.png map.png
refuses 'the map itself' map.png --screenshot map.png --force
cmp end.png map.png
echo 'not ours' >walls.png
refuses 'may be a map' --screenshot walls.png --force

"$editor" "$levels/3-greedy.json" --screenshot four.svg --compare 'bfs, Dijkstra,greedy,astar:2:oldest' \
    --rulers --legend --layers search --worksheet sheet.png --answer key.png --size 900x900 --crop
xmllint --noout four.svg
[ "$(grep -c '>Greedy' four.svg)" -eq 2 ] && grep -q 'weight 2' four.svg && grep -q '>Closed<' four.svg ||
    { echo "the comparison lacks a part" && exit 1; }
grep -q '^<svg[^>]* width="[89].." height="[5-8].."' four.svg
if cmp -s sheet.png key.png; then echo "the answer is the worksheet" && exit 1; fi
"$editor" --screenshot four.svg --worksheet sheet.png --answer key.png --size 1200x1600
file key.png | grep -q '1200 x 1600'
"$editor" "$levels/4-a-star.json" --heuristic manhattan --weight 2 --answer key.svg
sed 's/<[^>]*>//g' key.svg | tr '\n' ' ' | tr -s ' ' |
    grep -q 'columns plus the rows to G, times 20\..* 0+160 '
"$editor" "$levels/9-theta-star.json" --compare theta,bidirectional --legend --step 12 --screenshot two.svg
xmllint --noout two.svg
grep -q '>Line to parent<' two.svg && grep -q '>Open from goal<' two.svg ||
    { echo "the key lacks a part" && exit 1; }
echo '<svg/>' >logo.svg
refuses 'give --force' --screenshot logo.svg
"$editor" --screenshot logo.svg --force --size 200x160

# A group is shown unless an option is about one route, and always has the same plan.
bay=$levels/passing-bay.json
"$editor" "$bay" --screenshot group.svg --step 10
"$editor" "$bay" --screenshot alone.svg --layers alone
"$editor" "$bay" --screenshot route.svg --route 'truck B'
"$editor" "$bay" --screenshot chosen.svg --route 'truck B' --group trucks --step 10
xmllint --noout group.svg
grep -q 'Tick 10' group.svg
grep -q '1 collision' alone.svg
grep -q 'Cost 18' route.svg
grep -q 'Tick 10' chosen.svg
if cmp -s group.svg chosen.svg; then echo "--route chose no unit" && exit 1; fi
"$editor" "$levels/robots.json" --record group.gif --size 200x160 --last-step 4
"$editor" "$levels/robots.json" --record again.gif --size 200x160 --last-step 4
cmp group.gif again.gif
refuses 'no such group' "$bay" --group vans --screenshot out.png
refuses 'does not go with' "$bay" --group trucks --worksheet out.png

# A million cells make no larger a file than a few do.
awk 'BEGIN { print "type octile\nheight 1000\nwidth 1000\nmap"; row = sprintf("%1000s", "")
             gsub(/ /, ".", row); for (y = 0; y < 1000; y++) print row }' >huge.map
"$editor" huge.map --start 0,0 --goal 999,700 --screenshot huge.svg
xmllint --noout huge.svg
grep -q '<image' huge.svg
[ "$(wc -c <huge.svg)" -lt 100000 ]

# A map's art is in its SVG, as pixels.
printf 'P2 2 2 255 255 200 0 255\n' >floor.pgm
"$editor" floor.pgm --screenshot art.svg --layers art
"$editor" floor.pgm --screenshot plain.svg --layers none
grep -q '<image' art.svg
if grep -q '<image' plain.svg; then echo "plain cells became pixels" && exit 1; fi

refuses 'at most 64' huge.map --worksheet out.png
refuses 'not for Theta' --algo theta --worksheet out.png
refuses 'not for Bidirectional' --algo bidirectional --answer out.png
refuses 'need at least' --answer out.png --size 200x200
refuses 'no room' --compare astar,bfs,greedy --screenshot out.png --size 100x100
refuses 'give 2 to 4' --compare astar --screenshot out.png
refuses '"fast" is not' --compare astar,astar:fast --screenshot out.png
refuses 'cut corners' --grid square --corners one --compare astar,jps --screenshot out.png
refuses 'no layer' --layers search,walss --screenshot out.png
refuses 'go with --record' --speed 3 --screenshot out.png
refuses 'does not go with --record' --step 3 --record out.gif
refuses 'not an SVG' --window --screenshot out.svg
refuses 'one name' --worksheet out.png --answer out.png
[ ! -e out.png ]

# A limit on the size of files stands in for a full disk. The file that was there stays as it was.
for output in screenshot=end.png screenshot=four.svg record=search.gif worksheet=sheet.png answer=key.svg; do
    cp "${output#*=}" before
    (ulimit -f 2 && LC_ALL=C refuses "${output#*=}: cannot save: File too large" "--$output")
    cmp before "${output#*=}"
done
echo "The pictures are as asked."
