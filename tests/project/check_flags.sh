#!/usr/bin/env bash
# check_flags.sh COMPILER: check_determinism must pass safe flags, and name what is wrong with each unsafe one.
set -euo pipefail
compiler=$1
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# expect WORDS COMPILE_FLAGS [LINK_FLAGS]
expect() {
    "$compiler" -std=c++20 -I"$here/../../include" $2 -c "$here/check_flags.cpp" -o "$work/check.o"
    "$compiler" ${3:-} "$work/check.o" -o "$work/check"
    local said
    said=$("$work/check")
    [[ $said == *"$1"* ]] || { echo "with $2 ${3:-}: expected '$1', but got '$said'"; exit 1; }
}

expect safe "-O3 -ffp-contract=off"
expect "fast math" "-O2 -ffast-math"
expect "fast math" "-O2 -freciprocal-math"
expect "fast math" "-O2 -fassociative-math -fno-signed-zeros -fno-trapping-math"
if [[ $(uname -sm) == "Linux x86_64" ]]; then
    expect "flushed" -O2 -ffast-math
    if [[ $compiler != *clang* ]]; then expect "excess precision" "-O2 -mfpmath=387"; fi
    if grep -qw fma /proc/cpuinfo; then
        expect fused "-O2 -mfma"
        expect safe "-O2 -mfma -ffp-contract=off"
    fi
fi
