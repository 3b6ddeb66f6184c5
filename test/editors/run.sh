#!/usr/bin/env bash
# Drives real editors against the packed extension and the packed command. Arguments choose among: vscode nvim helix.
set -euo pipefail
cd "$(dirname "$0")/../.."
[ $# -gt 0 ] || set -- vscode nvim helix

need_conda() { [ -x ".tools/$1/bin/$2" ] || micromamba create -y -q -p "$PWD/.tools/$1" -c conda-forge "$1"; }
need_debian() { command -v "$1" >/dev/null || { apt-get update -qq && apt-get install -y -qq "${@:2}"; }; }

need_debian ip iproute2
npm run --silent bundle
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
npm install --silent --global --prefix "$SCRATCH" "$SCRATCH/$(npm pack --silent --ignore-scripts --pack-destination "$SCRATCH")"

for editor; do
  case $editor in
    vscode) need_conda code-server node && need_debian chromium chromium fonts-dejavu-core && npm run --silent package >/dev/null ;;
    nvim) need_conda nvim nvim ;;
    helix) need_conda helix hx && need_debian tmux tmux ;;
  esac
  home="$SCRATCH/$editor"
  mkdir "$home"
  # A network namespace with only loopback proves that nothing needs the network.
  env HOME="$home" XDG_CONFIG_HOME="$home/config" XDG_DATA_HOME="$home/share" XDG_STATE_HOME="$home/state" \
    XDG_CACHE_HOME="$home/cache" PATH="$SCRATCH/bin:$PATH" \
    unshare -rn bash -c 'ip link set lo up && node "$0"' "test/editors/$editor.mjs"
  echo "$editor: passed"
done
