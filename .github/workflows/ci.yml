name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages, as root. A container cannot host the Kubernetes lab, so it ends by saying
    # that the cluster tests were not run.
    container:
      image: node:20-bookworm
      # The tests kill processes, and an init must reap them. Chromium and Postgres need the shared memory.
      options: --init --shm-size 1g
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          # On PATH, with no login shell.
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  # Windows runs only the executor and the commands that talk to a server.
  windows:
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm run build
      - run: node dist/dod.js serve executor --help
      # These tests need no database, so the set-up that starts one is left out.
      - run: npm run jest -- --globalSetup= --globalTeardown= --selectProjects default --testPathPatterns script/windows
        shell: bash
