#!/usr/bin/env bash
# The whole check, set-up included. `npx vitest run PATH` runs a part of it.
set -euo pipefail
cd "$(dirname "$0")/.."

times=""
trap 'printf "\n%s%4d s  in all\n" "$times" "$SECONDS"' EXIT
stage() {
  local name=$1 start=$SECONDS
  shift
  "$@"
  printf -v times '%s%4d s  %s\n' "$times" $((SECONDS - start)) "$name"
}

install() {
  [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] || (cd "$1" && shift && npm ci --no-audit --no-fund "$@")
}

# These mostly wait on the network, so they go side by side. The root's own script would build, which comes later.
install_all() {
  install . --ignore-scripts &
  local jobs=($!)
  for package in onchain test/claude-code/install; do
    install "$package" &
    jobs+=($!)
  done
  bash scripts/chromium.sh >/dev/null
  for job in "${jobs[@]}"; do wait "$job"; done
}

stage install install_all
stage lint npm run --silent lint
stage types npm run --silent typecheck
stage build npm run --silent prepare
stage vault bash -c "cd onchain && npm test"
stage tests env COUNTERSIGN_TEST_BUILT=1 npx vitest run
