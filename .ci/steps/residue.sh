# No secret is left in a core dump. It takes the builds of the steps `release` and `python`.

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cargo build --locked --release -p secant-cli
python3 -m zipfile --extract "$CARGO_TARGET_DIR"/wheel/secant-*.whl "$work"
PYTHONPATH=$work python3 checks/residue/scan.py "$CARGO_TARGET_DIR/release/secant" \
    "$(python3 -c 'import sys; print(sys.executable)')"
