# On a version's tag: the npm package, the wheels, and both programs with the widget's files built in.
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
          # The image's old glibc lets all that is built there run on any Linux since 2018.
          - { name: linux, os: ubuntu-24.04, ending: "", image: quay.io/pypa/manylinux_2_28_x86_64 }
          - { name: macos, os: macos-latest, ending: "", image: "" }
          - { name: windows, os: windows-latest, ending: .exe, image: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.image }}
    env:
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: package
      - uses: dtolnay/rust-toolchain@stable
      - if: matrix.image == ''
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: matrix.image != ''
        run: echo /opt/python/cp312-cp312/bin >> "$GITHUB_PATH"
      - run: tar -xzf showtell-*.tgz && cargo fetch --locked
      - run: cargo xtask wheel --widget-from package --compatibility manylinux_2_28
      - name: Test the wheel
        run: |
          python -m pip install target/wheels/*.whl -r python/tests/requirements.txt
          python -m pytest python/tests/test_command.py python/tests/test_fill.py python/tests/test_types.py
      - run: SHOWTELL_WIDGET="$GITHUB_WORKSPACE/package/dist" cargo build --release --package showtell --package showtell-cli --package showtell-trainer
      - name: Check that the widget's files are built in
        run: target/release/trainer index www/tests/hosts/mylib -o check --widget && test -s check/showtell.js
      - run: tar -czf showtell-${{ matrix.name }}.tar.gz LICENSE-* -C target/release showtell${{ matrix.ending }} trainer${{ matrix.ending }}
      - run: cp target/wheels/*.whl .
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: |
            showtell-*.tar.gz
            showtell-*.whl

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
