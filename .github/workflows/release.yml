# A tag builds every package and leaves them in a draft release. It also publishes to each registry that is named in the
# repository's variable PUBLISH_TO, by trusted publishing. docs/architecture.md lists what a maintainer sets up first.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - name: The tag is the version of every package
        run: |
          grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          test "v$(jq --raw-output .version wasm/package.json)" = "$GITHUB_REF_NAME"

  native:
    needs: version
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/tools
      - run: make dist wheel && cp target/wheel/*.whl dist
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.runner }}
          path: dist/

  web:
    needs: version
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/tools
      - run: make web
      - uses: actions/upload-artifact@v7
        with:
          name: web
          path: web/dist/

  # The Makefile needs a Unix, so Windows gets the web app ready made.
  windows:
    needs: web
    runs-on: windows-2025
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/tools
      - uses: actions/download-artifact@v8
        with:
          name: web
          path: web/dist
      - run: |
          cargo build --locked --release --package isoscope
          target/release/isoscope audit --curve P-256
          pip wheel --no-deps --wheel-dir dist .
          name="isoscope-${GITHUB_REF_NAME#v}-$(rustc --print host-tuple)"
          mkdir "$name"
          cp -R target/release/isoscope.exe README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT docs "$name"
          7z a "dist/$name.zip" "$name"
      - uses: actions/upload-artifact@v7
        with:
          name: dist-windows
          path: dist/

  package:
    needs: version
    strategy:
      matrix:
        goal: [npm-package, image, sdist]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/tools
      # npm checks that a package names the repository that publishes it.
      - if: matrix.goal == 'npm-package'
        run: npm pkg set --workspace wasm repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: make ${{ matrix.goal }}
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.goal }}
          path: ${{ matrix.goal == 'sdist' && 'target/sdist/' || 'dist/' }}

  draft:
    needs: [native, windows, package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}

  pypi:
    if: contains(vars.PUBLISH_TO, 'pypi')
    needs: draft
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          path: all
      - run: mkdir dist && cp all/*/*.whl all/dist-sdist/*.tar.gz dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  npm:
    if: contains(vars.PUBLISH_TO, 'npm')
    needs: draft
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      # Trusted publishing needs npm 11.5.1 or later.
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          name: dist-npm-package
      - run: npm publish ./isoscope-*.tgz

  crates:
    if: contains(vars.PUBLISH_TO, 'crates')
    needs: draft
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/tools
      # The token lasts 30 minutes, so the crates are built and checked before it is asked for.
      - run: make crates
      - id: registry
        uses: rust-lang/crates-io-auth-action@v1
      - run: make crates CRATES_COMMAND="publish --no-verify"
        env:
          CARGO_REGISTRY_TOKEN: ${{ steps.registry.outputs.token }}
