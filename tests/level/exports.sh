#!/bin/sh
# exports.sh LIBRARY HEADER: the library offers the header's functions, and no other of its own.
set -eu
offered=$(nm --extern-only --defined-only "$1" | awk '$3 ~ /^[a-zA-Z]/ {print $3}' | sort)
declared=$(sed -n 's/^FP_LEVEL_API [^(]*[ *]\(fp_[a-z_]*\)(.*/\1/p' "$2" | sort)
printf 'offered:\n%s\ndeclared:\n%s\n' "$offered" "$declared"
[ -n "$declared" ] && [ "$offered" = "$declared" ]
