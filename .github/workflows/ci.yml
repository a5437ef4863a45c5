name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CSC_IDENTITY_AUTO_DISCOVERY: 'false'

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - run: .ci/run

  macos:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - run: .ci/run

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - run: .ci/run

  agents:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - run: npm test -- agents

  platforms:
    name: platforms (${{ matrix.part }})
    strategy:
      fail-fast: false
      matrix:
        part: [oldest-git, newest-git, reftable, sha256, case-blind, wine]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      PART: ${{ matrix.part }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - uses: mamba-org/setup-micromamba@v2
      - if: matrix.part == 'wine'
        run: sudo apt-get install -y --no-install-recommends wine wine64 binutils-mingw-w64-x86-64
      - if: matrix.part != 'case-blind'
        run: npm test -- platforms "$PART"
      - name: As root, to mount a disk
        if: matrix.part == 'case-blind'
        run: sudo env "PATH=$PATH" npm test -- platforms "$PART"

  package:
    name: package (${{ matrix.name }})
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: linux-x64
            os: ubuntu-latest
            arch: x64
            install: sudo apt-get install -y ./release/*.deb
            command: handoff-desk
          - name: mac-arm64
            os: macos-latest
            arch: arm64
            install: hdiutil attach -nobrowse -mountpoint dmg release/*.dmg && cp -R dmg/*.app /Applications
            command: /Applications/Handoff Desk.app/Contents/Resources/bin/handoff-desk
          - name: mac-x64
            os: macos-15-intel
            arch: x64
            install: hdiutil attach -nobrowse -mountpoint dmg release/*.dmg && cp -R dmg/*.app /Applications
            command: /Applications/Handoff Desk.app/Contents/Resources/bin/handoff-desk
          - name: win-x64
            os: windows-latest
            arch: x64
            install: MSYS_NO_PATHCONV=1 release/handoff-desk-*.exe /S
            command: /c/Program Files/Handoff Desk/resources/bin/handoff-desk
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - run: npm run package -- --arch ${{ matrix.arch }}
      - uses: actions/upload-artifact@v4
        with:
          name: handoff-desk-${{ matrix.name }}
          path: release/handoff-desk-*
          if-no-files-found: error
      - if: runner.os == 'Linux'
        run: npm test -- package
      - name: Install it
        run: ${{ matrix.install }}
      - name: Its hook takes a checkpoint
        env:
          COMMAND: ${{ matrix.command }}
          HANDOFF_DESK_HOOK_TIMEOUT_MS: '60000'
        run: |
          "$COMMAND" connect claude
          echo work > uncommitted.txt
          node -p 'JSON.stringify({ hook_event_name: "Stop", cwd: process.cwd() })' | ~/.handoff-desk/run.cmd hook claude
          "$COMMAND" history --json | grep turn-end
