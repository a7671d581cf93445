name: Tools
description: What the Makefile expects to find. It installs the rest itself.

runs:
  using: composite
  steps:
    - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      shell: bash
    - uses: actions/setup-node@v7
      with:
        node-version: 22
    - uses: actions/setup-python@v7
      with:
        python-version: "3.11"
    - if: runner.os == 'Linux'
      run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends valgrind
      shell: bash
    # The Arm runner has no Chrome. Ubuntu's Chromium is a snap, whose private /tmp would hide the tests' downloads.
    - if: runner.os == 'Linux' && runner.arch == 'ARM64'
      run: |
        make node_modules
        npx playwright-core install --with-deps chromium
        echo "CHROMIUM=$(node --print 'require("playwright-core").chromium.executablePath()')" >> "$GITHUB_ENV"
      shell: bash
    - if: runner.os == 'macOS'
      run: echo "CHROMIUM=/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" >> "$GITHUB_ENV"
      shell: bash
