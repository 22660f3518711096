# For scripts that drive the real window. $1 is the build folder.
editor=$1/footpath
scratch=$(mktemp -d)
pid=
trap '[ -z "$pid" ] || kill -9 "$pid" 2>/dev/null; rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_DATA_HOME="$scratch/state" SDL_VIDEODRIVER=x11
unset WAYLAND_DISPLAY

await() {
    tries=0
    until "$@" >/dev/null 2>&1; do
        tries=$((tries + 1))
        [ "$tries" -lt 300 ] || { echo "never came true: $*" && exit 1; }
        sleep 0.1
    done
}

titled() {
    xdotool search --onlyvisible --name "^$1 .* Footpath"
}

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
