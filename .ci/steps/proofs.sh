# Each MULX/ADX kernel meets its contract, and a sample of them with a carry dropped does not.

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PYTHONDONTWRITEBYTECODE=1 PATH=$work/bin:$PATH
python3 -m venv "$work"
pip install --quiet --no-compile --requirement checks/proofs/requirements.txt

mypy --strict --cache-dir "$work/mypy" --exclude test_ checks/proofs
pytest --quiet -p no:cacheprovider checks/proofs
python checks/proofs/prove.py --mutants 20
