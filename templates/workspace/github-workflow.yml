# Validates every task, in shards. A task that is unchanged since an earlier run is not validated again.
#
# Set the repository variable TASKWRIGHT_SOURCE to Taskwright's git URL, followed by # and a tag or a commit.
name: {{name}}

on:
  push:
    branches: [main, master]
  pull_request:
  workflow_dispatch:
    inputs:
      force:
        description: Validate unchanged tasks too
        type: boolean
        default: false

permissions:
  contents: read

env:
  TASKWRIGHT_SOURCE: ${{ vars.TASKWRIGHT_SOURCE }}

jobs:
  validate:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        shard: [{{shards}}]
    defaults:
      run:
        working-directory: {{folder}}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - uses: actions/setup-node@v4
        with:
          node-version: 22

      - name: Install the confinement and PostgreSQL
        run: |
          sudo apt-get update
          sudo apt-get install --yes bubblewrap postgresql libfaketime python3-venv
          # Ubuntu keeps bubblewrap from making namespaces otherwise.
          sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0

      - name: Build Taskwright
        env:
          ELECTRON_SKIP_BINARY_DOWNLOAD: 1
        run: |
          if [ -z "$TASKWRIGHT_SOURCE" ]; then
            echo "::error::Set the repository variable TASKWRIGHT_SOURCE to Taskwright's git URL."
            exit 1
          fi
          IFS='#' read -r url ref <<< "$TASKWRIGHT_SOURCE"
          git clone --quiet -- "$url" "$RUNNER_TEMP/taskwright"
          cd "$RUNNER_TEMP/taskwright"
          git checkout --quiet "${ref:-HEAD}"
          npm ci

      - name: Drop any results that came with the checkout
        run: rm -rf .taskwright

      - name: Restore earlier results
        id: results
        uses: actions/cache/restore@v4
        with:
          path: {{results}}
          key: {{name}}-${{ matrix.shard }}-of-${{ strategy.job-total }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: {{name}}-${{ matrix.shard }}-of-${{ strategy.job-total }}-

      - name: Check the stored states
        if: matrix.shard == 1
        run: node "$RUNNER_TEMP/taskwright/dist/cli/main.js" state check

      - name: Validate
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          FORCE: ${{ inputs.force && 'yes' || '' }}
        run: >-
          node "$RUNNER_TEMP/taskwright/dist/cli/main.js" validate --all
          --shard "$SHARD" --junit "$RUNNER_TEMP/junit.xml" ${FORCE:+--force}

      - name: Keep the results
        if: ${{ !cancelled() && steps.results.outcome == 'success' }}
        uses: actions/cache/save@v4
        with:
          path: {{results}}
          key: ${{ steps.results.outputs.cache-primary-key }}

      - name: Upload the JUnit report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: junit-${{ matrix.shard }}
          path: ${{ runner.temp }}/junit.xml
          overwrite: true
