# The Python package as a user installs it: from a git URL, and from a wheel.

checkout=$PWD
crate=$checkout/crates/secant-py
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PYTHONDONTWRITEBYTECODE=1

# A repository of the working tree, so that changes count before they are committed.
git init --quiet "$work/clone"
snapshot=(git --git-dir "$work/clone/.git" --work-tree . -c user.name=ci -c user.email=ci@localhost)
"${snapshot[@]}" add --all
"${snapshot[@]}" commit --quiet --no-gpg-sign --message snapshot
url=git+file://$work/clone@$("${snapshot[@]}" rev-parse HEAD)
cd "$work" || exit

# Pip keeps the wheel that it builds from a commit, so one release build serves both installs.
python3 -m venv from-git
from-git/bin/pip install --quiet --cache-dir "$work/cache" "$url"
wheel=$(find cache -name 'secant-*-abi3-*.whl')
python3 -m venv from-wheel
from-wheel/bin/pip install --quiet --no-index "$wheel"
# For the step `residue`.
rm -rf "$CARGO_TARGET_DIR/wheel"
install -D --target-directory "$CARGO_TARGET_DIR/wheel" "$wheel"

echo message >message
openssl ecparam -name sect283k1 -genkey -noout -out key.pem
openssl pkey -in key.pem -pubout -out public.pem
openssl dgst -sha256 -sign key.pem -out signature.der message
for environment in from-git from-wheel; do
    "$environment/bin/secant" verify --key public.pem --signature signature.der --hash sha256 message
    "$environment/bin/python" - <<'END'
from pathlib import Path
import secant
key, signature, message = (Path(f).read_bytes() for f in ["public.pem", "signature.der", "message"])
secant.PublicKey.load(key).verify(signature, message, hash="sha256")
END
done

from-wheel/bin/pip install --quiet --no-compile --requirement "$crate/requirements.txt"
PATH=$work/from-wheel/bin:$PATH
ruff check --no-cache "$checkout"
ruff format --no-cache --check --extend-exclude '*.md' "$checkout"
mypy --strict "$crate/python/secant" "$checkout/checks/rooms.py"
stubtest secant
pytest --quiet -p no:cacheprovider "$crate/tests"

# The release profile has the macros and build scripts compiled already.
cargo fmt --manifest-path "$crate/Cargo.toml" --check
cargo clippy --manifest-path "$crate/Cargo.toml" --locked --release -- -D warnings
