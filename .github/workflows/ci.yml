name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test-and-package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - name: Install a display, and let Chromium's sandbox start
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb xclip xterm libglib2.0-bin libgtk-3-0t64 libnss3 libasound2t64 libgbm1 libxss1 libxtst6 libnotify4
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Lint, check types and test
        run: .ci/run
      - name: Test with the real agents
        if: ${{ !cancelled() && runner.os == 'Linux' }}
        run: npm test -- agents
      - name: Build the installers
        if: ${{ !cancelled() }}
        run: npm run package
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - name: Test the package and both npm installs
        if: runner.os == 'Linux'
        run: npm test -- package
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: handoff-desk-${{ matrix.os }}
          path: release/handoff-desk-*
          if-no-files-found: error
