name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/run, scripts/test-linux, scripts/test-windows]
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: bash ${{ matrix.script }}

  web:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates bzip2 python3 xz-utils
      - uses: actions/checkout@v4
      - uses: mymindstorm/setup-emsdk@v14
        with:
          version: 4.0.9
      - run: bash scripts/test-web

  native:
    runs-on: ${{ matrix.system }}-latest
    strategy:
      fail-fast: false
      matrix:
        system: [windows, macos]
    defaults:
      run:
        shell: bash
    env:
      VCPKG_ROOT: ${{ github.workspace }}/out/vcpkg
      VCPKG_DEFAULT_BINARY_CACHE: ${{ github.workspace }}/out/vcpkg-cache
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: out/vcpkg-cache
          key: vcpkg-${{ matrix.system }}-${{ hashFiles('vcpkg.json') }}
      # The whole history, which holds the versions that vcpkg.json names.
      - run: git clone https://github.com/microsoft/vcpkg "$VCPKG_ROOT" && mkdir -p "$VCPKG_DEFAULT_BINARY_CACHE"
      - if: matrix.system == 'macos'
        run: brew install ninja pkgconf
      - run: cmake --preset ${{ matrix.system }} -DBUTAI_TESTS=ON
      - run: cmake --build build --config Release --parallel 3
      # These runners have no OpenGL 3.3.
      - run: ctest --test-dir build -C Release --output-on-failure --no-tests=error -LE 'render|window' -E Screenshot
      - name: Do what a student does
        run: |
          cmake --install build --config Release --prefix "$RUNNER_TEMP/butai"
          cd "$RUNNER_TEMP"
          butai/bin/butai new my-game
          cd my-game
          cmake -B build --toolchain "$VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake"
          cmake --build build --config Release
          ctest --test-dir build -C Release --output-on-failure --no-tests=error
          cmake --build build --config Release --target package
          mkdir ../unpacked
          cd ../unpacked
          cmake -E tar xf ../my-game/build/my-game-${{ matrix.system }}.zip
          ./my-game --headless --ticks 900 | grep -F '"scene":"caught"'
      - run: cpack --config build/CPackConfig.cmake -C Release -B out/packages
      - uses: actions/upload-artifact@v4
        with:
          name: butai-${{ matrix.system }}
          path: out/packages/butai-*
