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
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container:
      image: python:3.11-bookworm  # Debian has Chromium as a plain package, where Ubuntu has only a snap
      options: --init --shm-size 2g  # tests kill processes, which init reaps; Ray needs the shared memory
    env:
      UV_TORCH_BACKEND: cpu  # pip would take torch's CUDA build, which is several gigabytes
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
