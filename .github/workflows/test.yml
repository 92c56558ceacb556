name: test

on: [push, pull_request]

jobs:
  linux:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        python: ["3.11", "3.x"]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: echo y | scripts/setup --dev
      - run: .ci/run

  # These runners have no OpenGL 3.3 to count on, so they run what needs none.
  desktop:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install --prefer-binary ".[dev]"
      - run: pytest tests/flight tests/planet tests/ground/test_world.py tests/test_promises.py
      - run: flyby export --terrain canyon --seed 7 --curves 3 -o canyon.glb
      - run: flyby export --terrain canyon --seed 7 --tile 65 --maps -o canyon.r16
      - run: flyby say "vision oorxx activated" -o hello.wav
      - run: flyby doctor
        continue-on-error: true
