name: Prepare
description: Installs Node and, on Linux, a display, and lets Chromium's sandbox start

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 22
        cache: npm
    - if: runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update
        sudo apt-get install -y xvfb xclip xterm libglib2.0-bin libgtk-3-0t64 libnss3 libasound2t64 libgbm1 libxss1 libxtst6 libnotify4
        sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
