#!/bin/sh
# Trains the shipped models on the public corpora, then draws the simulated fixture from them.
# Usage: [COGPRINT=program] models/rebuild.sh [FOLDER WITH THE CORPORA]
set -eu
cd "$(dirname "$0")/.."
data=${1:-../shared/data/human}
[ -n "${COGPRINT:-}" ] || cargo build --quiet --locked --release
cogprint() { "${COGPRINT:-${CARGO_TARGET_DIR:-target}/release/cogprint}" "$@"; }
drafts=$(mktemp -d)
trap 'rm -r "$drafts"' EXIT

# One corpus from both studies of two symbols. Strangers are taken from within a study.
{
    echo author,session,sequence,study
    for study in aasen2024 guseva2024; do
        tail -n +2 "$data/$study.csv" | tr -d '\r' | tr LR HT | sed "s/.*/$study-&,$study/"
    done
} > "$drafts/two.csv"

cogprint train "$data/oomens2015.csv" --alphabet 1-9 --out "$drafts/digits-1-9.model"
cogprint train "$data/towse2016.csv" --alphabet 1-10 --out "$drafts/digits-1-10.model"
cogprint train "$drafts/two.csv" --alphabet H,T --impostors-within study \
    --out "$drafts/two-symbols.model"
mv "$drafts"/*.model models/

cogprint simulate --model models/digits-1-9.model --sessions 3 --seed 2021 > "$drafts/all.csv"
awk -F, '$2 != 3 || $1 <= "a020"' "$drafts/all.csv" > fixtures/simulated.csv
