"""Making tables in other threads, while the caller uses the earlier ones."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import pyarrow as pa

BYTES_AHEAD = 32 << 20

T = TypeVar("T")


def in_threads(
    make: Callable[[T], pa.Table], items: Iterable[T], threads: int, most_ahead: int
) -> Iterator[pa.Table]:
    """Yield each item's table, in order. While those are small, it runs `most_ahead` of them."""
    pool, room = ThreadPoolExecutor(threads), threads
    ahead: deque[Future[pa.Table]] = deque()
    try:
        for item in items:
            ahead.append(pool.submit(make, item))
            while len(ahead) > room:
                table = ahead.popleft().result()
                room = max(threads, min(most_ahead, BYTES_AHEAD // (table.nbytes + 1)))
                yield table
        while ahead:
            yield ahead.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
