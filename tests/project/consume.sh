#!/usr/bin/env bash
# consume.sh WAY CHECKOUT VERSION SOLVER_LIBRARY: builds and runs the program in consumer/ in a temporary folder,
# getting pliant by FetchContent, add_subdirectory, find_package or include_path.
set -euo pipefail
way=$1 checkout=$2 version=$3 solver=$4
cmake=${CMAKE:-cmake}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -R "$checkout/tests/project/consumer" game

# The copy has no tests, examples or bench: a dependency that reached for them would fail.
mkdir pliant
cp -R "$checkout"/{CMakeLists.txt,LICENSE,cmake,include} pliant

case $way in
include_path)
    "${CXX:-c++}" -std=c++20 -I pliant/include game/*.cpp -o drop
    ./drop
    exit
    ;;
add_subdirectory)
    from=$work/pliant
    ;;
FetchContent)
    tar -czf pliant.tar.gz pliant
    rm -r pliant
    from=$work/pliant.tar.gz
    ;;
find_package)
    "$cmake" -S pliant -B pliant/build -DPLIANT_BUILD_TESTS=OFF -DPLIANT_BUILD_EXAMPLES=OFF
    "$cmake" --install pliant/build --prefix "$work/installed"
    rm -r pliant
    mv installed moved  # An installed package must not remember where it was put.
    from=$work/moved
    ;;
esac

# include_path compiles the solver from the same headers, so these ways link the one that is built already.
"$cmake" -S game -B build -DWAY="$way" -DFROM="$from" -DVERSION="$version" \
    -DCMAKE_CXX_FLAGS=-DPLIANT_EXTERN_TEMPLATES -DCMAKE_CXX_STANDARD_LIBRARIES="\"$solver\""
"$cmake" --build build --parallel 1
build/drop
