name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:bookworm  # The scripts name its packages.
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/run, .ci/platforms]
    steps:
      - run: apt-get update && apt-get install --yes git ca-certificates
      - uses: actions/checkout@v5
      - run: ${{ matrix.script }}

  packages:
    runs-on: ubuntu-24.04
    container: debian:bookworm
    steps:
      - run: apt-get update && apt-get install --yes git ca-certificates
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/packages

  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2022]  # GCC, Apple Clang on ARM, and MSVC.
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      # MSVC doesn't fuse multiplies and adds unless it is asked to.
      CXXFLAGS: ${{ matrix.os != 'windows-2022' && '-ffp-contract=off' || '' }}
    steps:
      - uses: actions/checkout@v5
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes libsdl2-dev
      # The examples are built too, with the SDL2, Dear ImGui and stb that CMake fetches.
      - run: cmake -B build -DCMAKE_BUILD_TYPE=Release -DPLIANT_WERROR=OFF
      - run: cmake --build build --config Release --parallel 3
      - run: ctest --test-dir build --build-config Release --parallel 3 --output-on-failure --label-exclude project
      - run: cmake --build build --config Release --target pliant_hashes
      - run: find build/bin -type f -name 'pliant_hashes*' ! -name '*.pdb' -exec {} \; | tr -d '\r' | tee ${{ matrix.os }}.txt
      - uses: actions/upload-artifact@v7
        with:
          name: hashes-${{ matrix.os }}
          path: ${{ matrix.os }}.txt

  same-bits:
    needs: native
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: test -s ubuntu-24.04.txt && diff --from-file=ubuntu-24.04.txt ./*.txt
