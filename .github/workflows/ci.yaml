name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache: false # the checks run as root, whose caches lie elsewhere
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # The public data is not in the repository, and the native cluster needs cgroup v1.
      - name: Run every check but those on public data
        run: sudo env "PATH=$PATH" CLUSTER_DRIVER=kind .ci/run --without-shared
