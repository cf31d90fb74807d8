#!/usr/bin/env bash
# consume.sh WAY CHECKOUT VERSION SOLVER_LIBRARY: builds and runs the program in consumer/ in a temporary folder,
# getting pliant by FetchContent (from git), add_subdirectory, find_package (in a CPack archive) or include_path.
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
    # A repository of its own, so that neither the state of the checkout nor the user's git settings matter.
    unset "${!GIT_@}"
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    git -C pliant init --quiet
    git -C pliant add --all
    git -C pliant -c user.name=test -c user.email=test@example.invalid commit --quiet --message "Add pliant"
    git -C pliant tag release
    from=file://$work/pliant
    ;;
find_package)
    "$cmake" -S pliant -B pliant/build -DPLIANT_BUILD_TESTS=OFF -DPLIANT_BUILD_EXAMPLES=OFF
    # CPack archives an installation, so this also shows that one doesn't remember where it was put.
    "${CPACK:-cpack}" --config pliant/build/CPackConfig.cmake -B archives
    rm -r pliant
    mkdir zip
    (cd zip && "$cmake" -E tar xf "../archives/pliant-$version.zip")
    "$cmake" -E tar xf "archives/pliant-$version.tar.gz"
    diff -r "pliant-$version" "zip/pliant-$version"
    from=$work/pliant-$version
    ;;
esac

# include_path compiles the solver from the same headers, so these ways link the one that is built already.
"$cmake" -S game -B build -DWAY="$way" -DFROM="$from" -DVERSION="$version" \
    -DCMAKE_CXX_FLAGS=-DPLIANT_EXTERN_TEMPLATES -DCMAKE_CXX_STANDARD_LIBRARIES="\"$solver\""
if [[ $way == add_subdirectory ]]; then exit; fi  # FetchContent goes through add_subdirectory, and builds.
"$cmake" --build build --parallel 1
build/drop
