#!/usr/bin/env bash
# Compares our expanders with the real tools, which it installs from conda-forge. Arguments go to vitest.
set -euo pipefail
cd "$(dirname "$0")/../.."

TOOLS="$PWD/.tools/differential"
[ -x "$TOOLS/bin/helm" ] && [ -x "$TOOLS/bin/kustomize" ] ||
  micromamba create -y -q -p "$TOOLS" -c conda-forge kubernetes-helm=4.2 kustomize

PATH="$TOOLS/bin:$PATH" npx vitest run --config test/differential/vitest.config.mjs "$@"
