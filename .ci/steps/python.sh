# The Python package as a user installs it: built from a git URL, and installed from the manylinux wheel.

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
git -C "$work/clone" reset --quiet --hard
cd "$work" || exit

# The script has pip build from the commit's git URL, so one release build tests both routes.
shellcheck "$crate/build-wheels"
clone/crates/secant-py/build-wheels dist x86_64
wheel=$(find dist -name 'secant-*-cp310-abi3-*manylinux_2_17_x86_64*.whl')
python3 -m venv from-wheel
# With nothing else on the path, there is no Rust and no C compiler.
bare=(env --ignore-environment "PATH=$work/from-wheel/bin")
"${bare[@]}" pip install --quiet --no-index "$wheel"
# For the step `residue`.
rm -rf "$CARGO_TARGET_DIR/wheel"
install -D --target-directory "$CARGO_TARGET_DIR/wheel" "$wheel"

echo message >message
openssl ecparam -name sect283k1 -genkey -noout -out key.pem
openssl pkey -in key.pem -pubout -out public.pem
openssl dgst -sha256 -sign key.pem -out signature.der message
"${bare[@]}" secant verify --key public.pem --signature signature.der --hash sha256 message
"${bare[@]}" python - <<'END'
from pathlib import Path
import secant
key, signature, message = (Path(f).read_bytes() for f in ["public.pem", "signature.der", "message"])
secant.PublicKey.load(key).verify(signature, message, hash="sha256")
END

from-wheel/bin/pip install --quiet "${wheel}[cryptography]"
from-wheel/bin/python -c 'import secant.pyca'
from-wheel/bin/pip install --quiet --no-compile --requirement "$crate/requirements.txt"
PATH=$work/from-wheel/bin:$PATH
ruff check --no-cache "$checkout"
ruff format --no-cache --check --extend-exclude '*.md' "$checkout"
mypy --strict "$crate/python/secant" "$checkout/checks/rooms.py" "$checkout"/checks/cortex-m/*.py
stubtest secant
pytest --quiet -p no:cacheprovider "$crate/tests"

cargo fmt --manifest-path "$crate/Cargo.toml" --check
# On the sdist, which shows that it has all that a build needs. The release profile has the macros
# and build scripts compiled already.
tar --extract --touch --file dist/secant-*.tar.gz --one-top-level=sdist --strip-components=1
cargo clippy --manifest-path sdist/crates/secant-py/Cargo.toml --locked --release -- -D warnings
