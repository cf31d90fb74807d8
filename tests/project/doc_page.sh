#!/usr/bin/env bash
# doc_page.sh PAGE SOLVER_LIBRARY PRECOMPILED_FLAG COMPILER [FLAG...]: compiles the ```cpp blocks of a Markdown page,
# and runs those that are whole programs. doc_page.awk says how blocks are put together.
set -euo pipefail
page=$1 solver=$2 precompiled=$3
compile=("${@:4}")
splitter=$(cd "$(dirname "$0")" && pwd)/doc_page.awk

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
awk -f "$splitter" "$page"

"${compile[@]}" "$precompiled" -fsyntax-only fragments.cpp
shopt -s nullglob
for source in program_*.cpp; do
    "${compile[@]}" "$source" "$solver" -o program
    ./program
done
