# Shared by examples/run, tests/run, bench/run and .ci/run. Everything here prints to stderr, so that a script's
# stdout is its program's alone.
#
#   PLIANT_BUILD_DIR             where to build (default: build/ in the checkout)
#   CMAKE_BUILD_PARALLEL_LEVEL   how many jobs to run at once (default: one per core)

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_root=${PLIANT_BUILD_DIR:-$root/build}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

say() { echo "pliant: $*" >&2; }

has_command() { command -v "$1" >/dev/null; }

has_package() { [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]; }

has_avx2() { grep -qw avx2 /proc/cpuinfo 2>/dev/null; }

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    if ((EUID != 0)); then
        has_command sudo || return
        apt=(sudo "${apt[@]}")
    fi
    "${apt[@]}" update || say "could not refresh the package lists; trying the old ones"
    "${apt[@]}" install --yes --no-install-recommends "$@"
}

# need PACKAGE...: installs the build tools and those of the Debian packages that are missing.
# Where that cannot be done, CMake still gets its turn to find or fetch the libraries.
need() {
    has_command apt-get || return 0
    local package missing=()
    has_command "${CXX:-c++}" || missing+=(g++)
    has_command cmake || missing+=(cmake)
    has_command ninja || missing+=(ninja-build)
    for package in "$@"; do
        has_package "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    say "installing missing packages: ${missing[*]}"
    apt_install "${missing[@]}" >&2 </dev/null ||
        say "could not install them; going on without. As root, run: apt-get install ${missing[*]}"
}

# configure FOLDER [CMAKE_ARGUMENT...]: prepares FOLDER, with only the parts that the arguments turn on.
# The flags are -O2 with assertions on, the same for every script, so that they share what they have compiled.
configure() {
    local folder=$1
    shift
    if ! has_command cmake; then
        say "CMake 3.21 or newer and a C++20 compiler are needed"
        return 1
    fi
    if has_command ninja; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
    cmake -S "$root" -B "$folder" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2 \
        -DPLIANT_BUILD_TESTS=OFF -DPLIANT_BUILD_EXAMPLES=OFF -DPLIANT_BUILD_BENCH=OFF \
        -DPLIANT_WERROR="${CI:-OFF}" -DPLIANT_TEST_LANES= -DPLIANT_TEST_VARIANTS=OFF --no-warn-unused-cli "$@" >&2
}

# build FOLDER TARGET...
build() { cmake --build "$1" --parallel "$jobs" --target "${@:2}" >&2; }

# run_tests FOLDER [CTEST_ARGUMENT...]
run_tests() { ctest --test-dir "$1" --parallel "$jobs" --output-on-failure --no-tests=error "${@:2}"; }
