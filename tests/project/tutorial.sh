#!/usr/bin/env bash
# tutorial.sh CHECKOUT: checks that the steps of docs/tutorial.md end in exactly the files of examples/tutorial.
# tutorial.sh CHECKOUT SOLVER_LIBRARY PRECOMPILED_FLAG COMPILER [FLAG...]: compiles each step, and runs the last without
# a display. Exits with 77 if SDL2 isn't installed.
set -euo pipefail
checkout=$1

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
awk -f "$checkout/tests/project/tutorial.awk" "$checkout/docs/tutorial.md"
steps=(step_*)
last=${steps[${#steps[@]} - 1]}

if (($# == 1)); then
    diff --unified --exclude='build*' "$last" "$checkout/examples/tutorial"
    exit
fi

command -v sdl2-config >/dev/null || exit 77
solver=$2
read -ra sdl_headers <<<"$(sdl2-config --cflags)"
read -ra sdl_libraries <<<"$(sdl2-config --libs)"
# _REENTRANT would void the precompiled header, and SDL's intrinsics take longer to parse than all the rest.
compile=("${@:4}" "$3" "${sdl_headers[@]}" -U_REENTRANT -DSDL_DISABLE_IMMINTRIN_H)

for step in "${steps[@]}"; do
    [[ $step == "$last" ]] || "${compile[@]}" -fsyntax-only "$step/main.cpp"
done
"${compile[@]}" "$last/main.cpp" "$solver" "${sdl_libraries[@]}" -o jelly

export SDL_VIDEODRIVER=dummy
./jelly &
sleep 0.5
kill $!  # Fails if the program has stopped by itself.
wait $! || (($? == 143))  # SDL turns the signal into SDL_QUIT, unless it comes before SDL_Init.
[[ $(./jelly missing.bmp 2>&1) == *missing.bmp* ]]
