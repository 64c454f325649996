name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  archive:
    strategy:
      matrix:
        include:
          # Debian 12, because a binary needs a C library as new as the one that it was linked with.
          - { runner: ubuntu-24.04, container: "rust:1-bookworm" }
          - { runner: ubuntu-24.04-arm, container: "rust:1-bookworm" }
          - { runner: macos-15, container: "" }
          - { runner: macos-15-intel, container: "" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag names this version
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - if: runner.os == 'macOS'
        run: rustup update stable
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: scripts/build-archive.sh --out archives
      - name: Test the binary that is in the archive
        run: |
          mkdir unpacked
          tar -x -z --strip-components 1 -C unpacked -f archives/*.tar.gz
          CHROME_BROWSER_MCP_BIN=$PWD/unpacked/chrome-browser-mcp node --test tests/e2e/install.test.mjs
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: archives
          if-no-files-found: error

  # The only job that may write, and it runs no code of the project or its dependencies.
  draft:
    needs: archive
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum --check ./*.sha256
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*.tar.gz ./*.sha256
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
