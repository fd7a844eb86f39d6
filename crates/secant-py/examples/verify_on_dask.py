"""Verifies many signatures on a Dask cluster. Needs `pip install distributed`.

Public keys pickle, so Dask carries the items as they are. Each task is one batch.
"""

import argparse
import contextlib
from collections.abc import Sequence

from distributed import Client, LocalCluster

import secant

Item = tuple[secant.PublicKey, bytes, bytes]

# A task costs Dask about a millisecond, so each should hold much more work than that.
ITEMS_PER_TASK = 2000


def verify_all(client: Client, items: Sequence[Item]) -> list[bool | secant.batch.Failure]:
    """As `secant.batch.verify`, on the client's workers."""
    starts = range(0, len(items), ITEMS_PER_TASK)
    # Dask would look inside a list for tasks, item by item. It leaves scattered data alone.
    chunks = client.scatter([items[i : i + ITEMS_PER_TASK] for i in starts], hash=False)
    tasks = client.map(secant.batch.verify, chunks, pure=False)
    return [verdict for verdicts in client.gather(tasks) for verdict in verdicts]


def meter_readings(count: int) -> list[Item]:
    """Readings signed by 100 meters. Every 9999th was altered afterwards."""
    meters = secant.batch.generate("sect163k1", 100)
    public = [meter.public_key() for meter in meters]
    readings = [b"reading %d" % i for i in range(count)]
    signatures = secant.batch.sign((meters[i % 100], readings[i]) for i in range(count))
    readings[::9999] = [reading + b"0" for reading in readings[::9999]]
    return [(public[i % 100], signatures[i], readings[i]) for i in range(count)]


def local_cluster() -> LocalCluster:
    """Two worker processes that listen on loopback only."""
    return LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scheduler", help="a cluster's address [default: start a local one]")
    parser.add_argument("--count", type=int, default=100_000, help="how many signatures")
    arguments = parser.parse_args()

    items = meter_readings(arguments.count)
    with contextlib.ExitStack() as stack:
        cluster = arguments.scheduler or stack.enter_context(local_cluster())
        verdicts = verify_all(stack.enter_context(Client(cluster)), items)
    refused = [i for i, verdict in enumerate(verdicts) if not verdict]
    print(f"{verdicts.count(True)} valid; refused: {refused}")


if __name__ == "__main__":
    main()
