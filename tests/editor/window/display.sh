# For scripts that drive the real window. $1 is the build folder.
patience=30
. "$(dirname "$0")/../../support/await.sh"
editor=$1/footpath
scratch=$(mktemp -d)
pid=
trap '[ -z "$pid" ] || kill -9 "$pid" 2>/dev/null; rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_DATA_HOME="$scratch/state" SDL_VIDEODRIVER=x11
unset WAYLAND_DISPLAY

start() {
    title=$1
    shift
    env --default-signal=INT "$editor" --size 1280x720 "$@" &
    pid=$!
    await titled "$title"
    xdotool windowmove "$(titled "$title")" 0 0 windowfocus --sync "$(titled "$title")"
}

quit() {
    xdotool key ctrl+q
    wait "$pid"
    pid=
}
