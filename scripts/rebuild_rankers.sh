#!/usr/bin/env bash
# Rebuilds the bundled summary and keyphrase models. Their cards, in trk/models, name the data.
# Usage: scripts/rebuild_rankers.sh SETS, a folder of summaries/NAME.SPLIT.jsonl and keyphrases/...
set -euo pipefail
shopt -s extglob
sets=$1
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir "$work/summaries" "$work/keyphrases"

# A file is one source to training, so the train and dev splits of a corpus go into one.
for corpus in summaries/{cnn,gum,qmsum,scisumm,scitldr,squality} keyphrases/{inspec,kpcrowd}; do
    cat "$sets/$corpus".@(train|dev).jsonl > "$work/$corpus.jsonl"
done
python "$here/label_papers.py" < "$work/summaries/scisumm.jsonl" > "$work/keyphrases/scisumm.jsonl"

trk train --task summarize "$work"/summaries/*.jsonl -o "$here/../trk/models/summaries.trk"
trk train --task keywords "$work"/keyphrases/*.jsonl -o "$here/../trk/models/keyphrases.trk"
