# Origo's nightly campaign. Copy this file to .github/workflows/, and set the
# repository variables ORIGO_URL and ORIGO_COMMIT to what your workspace uses.
name: Nightly fuzzing

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

concurrency: origo-nightly

permissions:
  actions: read
  contents: read
  security-events: write

jobs:
  campaign:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    env:
      ORIGO_URL: ${{ vars.ORIGO_URL }}
      ORIGO_COMMIT: ${{ vars.ORIGO_COMMIT }}
      FUZZ_TIME: 1h
    steps:
      - name: Install git
        run: apt-get update -qq && apt-get install -y -qq git ca-certificates zstd
      - uses: actions/checkout@v4
      - name: Restore the state
        uses: actions/cache/restore@v4
        with:
          path: .origo
          key: origo-state-${{ github.run_id }}
          restore-keys: origo-state-
      - uses: actions/cache@v4
        with:
          path: ~/.cache/origo
          key: origo-build-${{ vars.ORIGO_COMMIT }}
      - name: Set up Origo
        run: |
          git config --global --add safe.directory "$PWD"
          git clone -q "$ORIGO_URL" "$RUNNER_TEMP/origo"
          git -C "$RUNNER_TEMP/origo" checkout -q "$ORIGO_COMMIT"
          "$RUNNER_TEMP/origo/ci/templates/setup.sh" "$RUNNER_TEMP/bin"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
      - name: Fuzz every fuzz test
        run: >-
          bazel run @origo//ci:continuous --
          fuzz --time "$FUZZ_TIME" --reports origo-reports
      - name: Save the state, even after a finding
        if: always()
        uses: actions/cache/save@v4
        with:
          path: .origo
          key: origo-state-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Show the verdict
        if: ${{ !cancelled() && hashFiles('origo-reports/summary.md') != '' }}
        run: cat origo-reports/summary.md >>"$GITHUB_STEP_SUMMARY"
      - name: Keep the inputs and reports
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: origo
          include-hidden-files: true
          path: |
            origo-reports
            .origo/*/findings
      - name: Send the findings to code scanning
        if: ${{ !cancelled() && hashFiles('origo-reports/origo.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: origo-reports/origo.sarif
          category: origo
