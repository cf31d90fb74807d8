#!/usr/bin/env bash
# consume.sh WAY CHECKOUT LINKS [CMAKE_ARGUMENT...]: builds and runs the program in consumer/ in a temporary folder,
# getting pliant by FetchContent (from git), add_subdirectory, find_package (in a CPack archive), vcpkg, conan, include_path
# or pkg-config. The last two use no CMake for the game, and pkg-config gives the arguments to the compiler.
# LINKS is the target that it uses, pliant or compiled. RUNNER, if set, is an emulator for the program.
set -euo pipefail
way=$1 checkout=$2 links=$3
version=$(awk '/^#define PLIANT_VERSION_/ { printf "%s%s", dot, $3; dot = "." }' "$checkout/include/pliant/api/version.hpp")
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
pkg-config)
    # Installs with these folders, moves the result, and has $flags name the headers there.
    install_and_move() {
        rm -rf moved*
        "$cmake" -S pliant -B build -DPLIANT_BUILD_TESTS=OFF -DPLIANT_BUILD_EXAMPLES=OFF \
            -DCMAKE_INSTALL_INCLUDEDIR="$1" -DCMAKE_INSTALL_DATADIR="$2"
        "$cmake" --install build --prefix "$work/a prefix" >/dev/null
        mv "a prefix" "moved prefix"
        export PKG_CONFIG_PATH="$work/moved prefix/${2#"$work/a prefix/"}/pkgconfig"
        pkg-config --exact-version="$version" pliant
        eval "flags=($(pkg-config --cflags --libs pliant))"
        [[ ${flags[0]#-I} -ef "moved prefix/${1#"$work/a prefix/"}" ]] || { echo "wrong flags: ${flags[*]}" && exit 1; }
    }
    install_and_move "my headers/pliant-0" lib/any/share
    install_and_move "$work/a prefix/dev/include" share
    install_and_move include "$work/a prefix/data/share"
    install_and_move include share
    "${CXX:-c++}" -std=c++20 "${flags[@]}" game/*.cpp "${@:4}" -o drop
    ./drop
    exit
    ;;
vcpkg)
    # Everything that vcpkg writes goes here, not into its root or the user's home.
    HOME=$work VCPKG_FORCE_SYSTEM_BINARIES=1 VCPKG_DISABLE_METRICS=1 \
        vcpkg install pliant --overlay-ports=pliant/cmake/vcpkg --enforce-port-checks --binarysource=clear \
        --x-install-root=installed --x-buildtrees-root=buildtrees --x-packages-root=packages --downloads-root=downloads
    rm -r pliant buildtrees packages
    set -- "$@" -GNinja --toolchain "$VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake" -DVCPKG_INSTALLED_DIR="$work/installed"
    ;;
conan)
    export CONAN_HOME=$work/conan
    conan profile detect
    conan create pliant/cmake/conan --no-remote --conf tools.cmake.cmaketoolchain:generator=Ninja
    rm -r pliant
    conan cache clean
    conan install --requires="pliant/$version" --no-remote --settings build_type=Debug \
        --generator CMakeToolchain --generator CMakeDeps --output-folder generated
    set -- "$@" -GNinja --toolchain "$work/generated/conan_toolchain.cmake" -DCMAKE_BUILD_TYPE=Debug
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

"$cmake" -S game -B build -DWAY="$way" ${from:+"-DFROM=$from"} -DVERSION="$version" -DLINKS="$links" "${@:4}"
"$cmake" --build build
if [[ $links != compiled && -n $(find build -name '*pliant_compiled.a') ]]; then
    echo "pliant::compiled was built, although nothing links it"
    exit 1
fi
${RUNNER:-} "$(find build -maxdepth 1 -name drop -o -name drop.exe)"

# All of pliant::compiled takes minutes. Its quickest file shows that a manager's package can build it.
if [[ $way == vcpkg || $way == conan ]]; then
    "$cmake" build -DPLIANT_RUNTIME_AVX2=OFF  # or the slowest file would be built first
    "$cmake" --build build --target pliant-compiled/CMakeFiles/pliant_compiled.dir/substep.cpp.o
fi
