name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

# Each make target installs what it needs.
jobs:
  debian:
    name: ${{ matrix.name }}
    runs-on: ubuntu-24.04
    container:
      image: debian:13
      # The tests wait for orphaned processes to go, so something must collect them.
      options: --init
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: Linux, command: .ci/run}
          - {name: Linux on Arm under emulation, command: make test-arm64}
          - {name: Windows under Wine, command: make test-windows}
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v4
      - run: ${{ matrix.command }}

  macos:
    name: macOS
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: make test
      - run: make install
      - name: Ask a panel through the installed application
        run: ~/.local/bin/fusion-gateway ask --demo --model fusion-critical 'Design a rate limiter' </dev/null | grep -i scripted
