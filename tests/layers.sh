#!/bin/sh
# Usage: layers.sh SRC
# Fails, and names the folders, if the includes between sibling folders of SRC form a cycle.
set -eu
cd "$1"

# Prints "A B" for each include that leads from folder A into its sibling B. An include names the
# header whose path ends with it; of several, the one nearest to the including file.
edges=$(find . -name '*.[ch]' | awk '
  function shared_depth(a, b,    depth) {
    from_depth = split(a, from, "/"); to_depth = split(b, to, "/"); parent = ""
    for (depth = 1; depth < from_depth && from[depth] == to[depth]; depth++)
      parent = parent from[depth] "/"
    return depth
  }
  function note_include(file, name,    header, nearest, depth) {
    for (header in files)
      if (substr(header, length(header) - length(name)) == "/" name &&
          shared_depth(file, header) > depth) {
        nearest = header; depth = shared_depth(file, header)
      }
    if (depth > 0 && shared_depth(file, nearest) < from_depth && depth < to_depth)
      print parent from[depth], parent to[depth]
  }
  { files[$0] }
  END {
    for (file in files) {
      while ((getline line < file) > 0)
        if (line ~ /^#include ("|<.*\/)/ && split(line, parts, /["<>]/))
          note_include(file, parts[2])
      close(file)
    }
  }')

test -n "$edges"
echo "$edges" | sort -u | tsort >/dev/null
