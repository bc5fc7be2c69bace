name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # The scripts install Debian's packages, by Debian's names.
  linux:
    name: ${{ matrix.script }}
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm
      options: --init --shm-size 2g --privileged # the routers' tests make network namespaces
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/run, .ci/windows]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --system --add safe.directory '*'
      - run: ${{ matrix.script }}

  others:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: CI='' .ci/test # what needs Linux is skipped, which CI would count as a failure

  downloads:
    if: github.ref_type == 'tag'
    needs: [linux, others]
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm
      options: --init
    strategy:
      matrix:
        system: [linux, windows]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: release/build ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*

  # A draft, so that a person reads it before anyone can download it.
  release:
    needs: downloads
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes ''
        env:
          GH_TOKEN: ${{ github.token }}
