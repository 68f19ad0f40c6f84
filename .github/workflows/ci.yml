name: ci
on:
  push: {branches: [main]}
  pull_request:
permissions: {contents: read}
jobs:
  ci:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # whose packages have Chromium and Firefox ESR
    timeout-minutes: 90
    env:
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu # torch without CUDA's libraries
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
