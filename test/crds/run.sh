#!/bin/sh
# Tests `crds pull` against a local HTTP server and a real kube-apiserver, with no network but loopback.
# Needs Linux with user namespaces and iproute2, and micromamba on the first run.
set -eu
cd "$(dirname "$0")/../.."

tools="$PWD/.tools/kube"
[ -x "$tools/bin/kube-apiserver" ] ||
  micromamba create --yes --prefix "$tools" --channel conda-forge kubernetes-server kubernetes-client etcd

npm run --silent bundle
PATH="$tools/bin:$PATH:/usr/sbin" exec unshare --map-root-user --net sh -c 'ip link set lo up && exec npx vitest run --config test/crds/vitest.config.mjs'
