import pytest

import secant


@pytest.fixture
def key() -> secant.SecretKey:
    return secant.SecretKey.generate("sect283k1")


@pytest.fixture
def unnamed() -> secant.Curve:
    curve = secant.Curve.named("brainpoolP256r1")
    return curve.with_generator(7 * curve.generator).publish_generator()
