#!/usr/bin/env bash
# doc_page.sh PAGE SOLVER_LIBRARY COMPILER [FLAG...]: compiles the ```cpp blocks of a Markdown page, and runs those
# that are whole programs. doc_page.awk says how blocks are put together.
set -euo pipefail
page=$1 solver=$2
compile=("${@:3}" -DPLIANT_EXTERN_TEMPLATES= -Wall -Wextra -Werror -Wno-unused -Wno-unused-parameter)
splitter=$(cd "$(dirname "$0")" && pwd)/doc_page.awk

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
awk -f "$splitter" "$page"

"${compile[@]}" -fsyntax-only fragments.cpp
shopt -s nullglob
for source in program_*.cpp; do
    "${compile[@]}" "$source" "$solver" -o program
    ./program
done
