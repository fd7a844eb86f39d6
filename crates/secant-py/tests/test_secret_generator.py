"""The base point given to `with_generator` goes nowhere until the caller publishes it."""

import copy
import pickle

import pytest

import secant
from secant import Curve, PublicKey, SecretKey


@pytest.fixture
def mapped() -> Curve:
    curve = Curve.named("brainpoolP256r1")
    return curve.with_generator(7 * curve.generator)


def test_nothing_that_holds_it_is_written(mapped: Curve) -> None:
    key = SecretKey.generate(mapped)
    public = key.public_key()
    for write in (
        mapped.encode,
        key.encode,
        public.encode,
        lambda: public.encode("json"),
        lambda: pickle.dumps(mapped),
        lambda: pickle.dumps(public),
    ):
        with pytest.raises(secant.InvalidInput, match="publish_generator") as raised:
            write()
        assert raised.value.code == "secret-generator"
    assert PublicKey.load(public.encode("bare"), curve=mapped) == public


def test_a_copy_goes_through_no_cache(mapped: Curve) -> None:
    before = secant._decode_curve.cache_info()
    assert copy.copy(mapped) is mapped
    assert copy.deepcopy([mapped])[0] is mapped
    assert secant._decode_curve.cache_info() == before


def test_a_published_curve_pickles(mapped: Curve) -> None:
    assert pickle.loads(pickle.dumps(mapped.publish_generator())) == mapped
    with pytest.raises(secant.InvalidInput, match="secret"):
        pickle.dumps(mapped)
