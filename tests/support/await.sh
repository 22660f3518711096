# For scripts that wait on a real window. They set $patience, in seconds.
await() {
    tries=0
    until "$@" >/dev/null 2>&1; do
        tries=$((tries + 1))
        [ "$tries" -lt $((patience * 10)) ] || { echo "never came true: $*" && exit 1; }
        sleep 0.1
    done
}

titled() {
    xdotool search --onlyvisible --name "^$1 .* Footpath"
}
