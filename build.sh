#!/usr/bin/env bash
# Builds, tests and packages taskreplay. It needs Go and Node 20, and fetches the rest.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat <<'USAGE'
Usage: ./build.sh [COMMAND]

  (none)    Build the page, the command and the module in dist/
  test      Build, and run every test
  lint      Run the formatters' checks, the linters and the type checker
  bench     Build, and measure speed and memory; see docs/performance.md
  package   Build, and make the archives and the npm tarball in dist/packages/
USAGE
}

need() {
  command -v "$1" >/dev/null || { echo "build.sh needs $2" >&2; exit 2; }
}

# Runs a program from site/node_modules, in site/.
site() {
  (cd site && PATH="$PWD/node_modules/.bin:$PATH" "$@")
}

prepare() {
  need go "Go 1.26 or later: https://go.dev/dl/"
  need npm "Node 20 or later, with npm: https://nodejs.org/"
  if ! [ site/node_modules/.package-lock.json -nt site/package-lock.json ]; then
    site npm ci --no-audit --no-fund --ignore-scripts --loglevel=error
  fi
  site tsx scripts/prices.ts
  site tsx scripts/generate.ts
  version=$(site node -p 'require("./package.json").version')
}

# command_for OUTPUT builds the command for GOOS and GOARCH.
command_for() {
  CGO_ENABLED=0 go build -trimpath -tags viewer -ldflags "-s -w -X main.version=$version" -o "$1" ./tracker/cmd/taskreplay
}

build() {
  GOOS=js GOARCH=wasm go build -trimpath -ldflags "-s -w" -o site/build/go.wasm ./wasm
  site tsx scripts/build.ts
  command_for "dist/taskreplay$(go env GOEXE)"
}

lint() {
  local unformatted tools=$PWD/site/build/tools
  unformatted=$(gofmt -l tracker wasm)
  [ -z "$unformatted" ] || { echo "gofmt would change: $unformatted" >&2; exit 1; }
  # The linters are built for this machine, and then run for each target.
  go build -o "$tools/" tool
  go vet ./...
  "$tools/staticcheck" ./...
  GOOS=js GOARCH=wasm go vet ./wasm ./tracker ./tracker/bridge ./tracker/internal/...
  GOOS=js GOARCH=wasm "$tools/staticcheck" ./wasm ./tracker/bridge
  GOOS=js GOARCH=wasm "$tools/jsguard" ./wasm ./tracker/bridge
  site biome ci --error-on-warnings .
  site tsc
}

# package FOLDER TARGET... makes the npm tarball, and an archive for each GOOS-GOARCH.
package() {
  local target
  rm -rf site/build/commands
  for target in "${@:2}"; do
    GOOS=${target%-*} GOARCH=${target#*-} command_for "site/build/commands/$target/"
  done
  site tsx scripts/package.ts "$PWD/$1"
}

case "${1:-build}" in
build)
  prepare
  build
  echo "Built dist/. Open file://$PWD/dist/index.html in a browser, or run dist/taskreplay --help"
  ;;
test)
  prepare
  build
  go test ./...
  # Again as the page runs it: in WebAssembly, with its jumps rewritten.
  GOOS=js GOARCH=wasm go test -exec "'$PWD/site/node_modules/.bin/tsx' '$PWD/site/scripts/wasm-test.ts'" ./tracker ./tracker/internal/...
  package site/build/packages "$(go env GOOS)-$(go env GOARCH)"
  site playwright test "${@:2}"
  ;;
lint) prepare; lint ;;
bench) prepare; build; site tsx bench/main.ts "${@:2}" ;;
package)
  prepare
  build
  package dist/packages {linux,darwin,windows}-{amd64,arm64}
  echo "The packages are in $PWD/dist/packages"
  ;;
help | -h | --help) usage ;;
*) usage >&2; exit 2 ;;
esac
