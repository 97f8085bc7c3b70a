name: Games

on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read

jobs:
  games:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # --since needs the merge base.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
      - run: pip install -r requirements.txt
      - name: Choose where Godot and finished tasks are kept
        run: |
          echo "GAMEKILN_HOME=$RUNNER_TEMP/gamekiln-toolchain" >> "$GITHUB_ENV"
          echo "GAMEKILN_CACHE=$RUNNER_TEMP/gamekiln-cache" >> "$GITHUB_ENV"
      - uses: actions/cache@v5
        with:
          path: ${{ runner.temp }}/gamekiln-toolchain
          key: gamekiln-toolchain-${{ runner.os }}-${{ hashFiles('requirements.txt') }}
      - uses: actions/cache@v5
        with:
          path: ${{ runner.temp }}/gamekiln-cache
          key: gamekiln-tasks-${{ github.sha }}
          restore-keys: gamekiln-tasks-
      - name: Build, smoke, check and prove the games that changed
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
        run: doit ci --since="$BASE"
      - run: gamekiln cache prune --to 500MB
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: reports
          path: build/ci
