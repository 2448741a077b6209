#!/bin/sh
# Rebuilds trk/models/english.trk; trk/models/english.md says what each argument holds.
# Usage: scripts/english/build.sh EWT SETS WORDNET WORK
# TEACHER_PYTHON names a Python with torch and transformers, if this one lacks them.
set -eu
here=$(dirname "$0") teacher_python=${TEACHER_PYTHON:-python}
train=$1/en_ewt-ud-train.conllu dev=$1/en_ewt-ud-dev.conllu sets=$2 wordnet=$3 work=$4

python "$here/gather.py" "$sets" "$wordnet" "$work/text"
[ -e "$work/teacher.pt" ] || "$teacher_python" "$here/teacher.py" "$train" "$dev" "$work/teacher.pt"
"$teacher_python" "$here/label.py" "$train" "$work/teacher.pt" "$work/labelled" "$work"/text/*.conllu
python "$here/student.py" "$train" "$dev" "$work/labelled" "$wordnet" "$here/../../trk/models/english.trk"
