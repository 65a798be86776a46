# Builds the installers, installs one on each system, and takes its window through a first start.
name: Installers

on:
  push:
    tags: ["v*"]
  pull_request:
    paths:
      [
        forge.config.ts,
        package-lock.json,
        "electron/**",
        "tests/install/**",
        .github/workflows/installers.yml,
      ]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  make:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, ubuntu-24.04, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      SMOKE_SCREENSHOT: ${{ github.workspace }}/out/window.png
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install the Linux makers' tools, and a display
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes fakeroot rpm xvfb
          # Ubuntu keeps bubblewrap from making namespaces otherwise.
          sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0

      - run: npm ci
      - run: npm run package

      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ runner.os }}
          path: out/make
          if-no-files-found: error

      - name: Install the deb, and smoke-test it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install --yes ./out/make/deb/*/*.deb
          xvfb-run --server-args='-screen 0 1600x1000x24' node tests/install/smoke.ts taskwright-studio

      - name: Install from the dmg, and smoke-test it
        if: runner.os == 'macOS'
        run: |
          hdiutil attach -nobrowse -mountpoint "$RUNNER_TEMP/dmg" out/make/dmg/*/*.dmg
          ditto "$RUNNER_TEMP/dmg/Taskwright.app" /Applications/Taskwright.app
          node tests/install/smoke.ts /Applications/Taskwright.app/Contents/MacOS/Taskwright --use-mock-keychain

      - name: Run the installer, and smoke-test it
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $setup = Get-Item out/make/squirrel.windows/*/*Setup.exe
          Start-Process $setup.FullName -ArgumentList '--silent' -Wait
          $menu = "$env:APPDATA/Microsoft/Windows/Start Menu/Programs"
          if (-not (Get-ChildItem $menu -Recurse -Filter Taskwright.lnk)) { throw 'The installer made no shortcut.' }
          $app = Get-Item "$env:LOCALAPPDATA/taskwright/app-*/Taskwright.exe"
          node tests/install/smoke.ts $app.FullName

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: window-${{ runner.os }}
          path: out/window.png
          if-no-files-found: ignore
