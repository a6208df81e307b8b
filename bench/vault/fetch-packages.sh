#!/usr/bin/env bash
# Unpacks the sources of the packages in a list, one folder each. Nothing in them is run.
# Usage: bench/vault/fetch-packages.sh LIST FOLDER. Needs pip, npm, go, cargo, mvn and unzip.
set -euo pipefail
list=$(realpath "$1")
mkdir -p "$2"
root=$(realpath "$2")

grep -v '^#' "$list" | while read -r registry name version _; do
  target="$root/${name##*[/:]}"
  [ -d "$target" ] && continue
  scratch=$(mktemp -d)
  cd "$scratch"
  case $registry in
    pypi) pip download -q --no-deps --only-binary :all: "$name==$version" && unzip -q ./*.whl -d package ;;
    npm) tar xzf "$(npm pack --silent "$name@$version")" && mv -n ./*/ unpacked && mv unpacked package ;;
    go) cp -r --no-preserve=mode "$(go mod download -json "$name@$version" | grep -oP '"Dir": "\K[^"]+')" package ;;
    crates)
      cargo init -q --vcs none --name scratch && cargo add -q "$name@=$version"
      cargo vendor -q --respect-source-config > /dev/null && mv "vendor/$name" package ;;
    maven) mvn -q dependency:copy -Dartifact="$name:$version:jar:sources" -DoutputDirectory=. && unzip -q ./*.jar -d package ;;
  esac < /dev/null
  mv package "$target"
  cd "$root"
  rm -rf "$scratch"
done
