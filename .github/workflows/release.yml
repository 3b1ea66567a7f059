# On a version's tag: the npm package, and both programs with the widget's files built in.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup update stable && cargo xtask package && npm pack ./pkg
      - uses: actions/upload-artifact@v7
        with:
          name: package
          path: showtell-*.tgz

  programs:
    needs: package
    strategy:
      matrix:
        include:
          - { name: linux, os: ubuntu-24.04, ending: "" }
          - { name: macos, os: macos-latest, ending: "" }
          - { name: windows, os: windows-latest, ending: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: package
      - run: tar -xzf showtell-*.tgz && rustup update stable
      - run: cargo build --release --locked --package showtell-cli --package showtell-trainer
        env:
          SHOWTELL_WIDGET: ${{ github.workspace }}/package/dist
      - name: Check that the widget's files are built in
        run: target/release/trainer index www/tests/hosts/mylib -o check --widget && test -s check/showtell.js
      - run: tar -czf showtell-${{ matrix.name }}.tar.gz LICENSE-* -C target/release showtell${{ matrix.ending }} trainer${{ matrix.ending }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: showtell-*.tar.gz

  publish:
    needs: programs
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes showtell-*
        env:
          GH_TOKEN: ${{ github.token }}
