"""Many operations at once, on any mix of curves, for less than the price of each alone.

Each item gets its own result, in order. A bad one gets a Failure, and spoils no other. A call uses
one core, and lets other threads run.
"""

from secant._native import Failure, exchange, generate, sign, sign_digest, verify, verify_prehash

__all__ = ["Failure", "exchange", "generate", "sign", "sign_digest", "verify", "verify_prehash"]
