name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    # .ci/run installs Debian's packages, as root. The tests run bubblewrap and Podman, which need the privileges.
    container:
      image: node:20-bookworm
      options: --privileged --init --shm-size 6g --volume /tmp
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Let git read a checkout that root does not own
        run: git config --system --add safe.directory "$GITHUB_WORKSPACE"
      # Older releases run `prepare` despite --ignore-scripts.
      - run: npm install --global npm@11
      - run: bash .ci/run
