# Builds the double-click folder on each system, and attaches the three to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-latest, system: windows, format: zip }
          # A tar file keeps the links between libraries, and the right to run.
          - { runner: macos-latest, system: macos, format: gztar }
          - { runner: ubuntu-22.04, system: linux, format: gztar }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: matrix.system == 'linux'
        run: sudo apt-get update && sudo apt-get install -y libgl1 libglib2.0-0
      - run: python desktop/build.py
      - name: Pack the folder
        shell: python
        run: |
          import shutil
          shutil.make_archive("magicfold-${{ matrix.system }}", "${{ matrix.format }}", "dist", "magicfold")
      - uses: actions/upload-artifact@v4
        with:
          name: magicfold-${{ matrix.system }}
          path: magicfold-${{ matrix.system }}.*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./magicfold-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
