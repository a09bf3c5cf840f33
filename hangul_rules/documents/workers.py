"""Converts pieces in other processes, in order, with only a few of them in memory."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import connection, parent_process
from threading import Thread
from typing import TypeVar

Label = TypeVar("Label")
Task = TypeVar("Task")
Result = TypeVar("Result")
_AHEAD = 4  # tasks for each process


def in_processes(
    work: Callable[[Task], Result], tasks: Iterable[tuple[Label, Task]], jobs: int
) -> Iterator[tuple[Label, Task, Result]]:
    """Labels stay in this process. `Executor.map` would read all the tasks first."""
    pending: deque[tuple[Label, Task, Future[Result]]] = deque()
    pool = ProcessPoolExecutor(jobs, initializer=_follow_parent)
    try:
        for label, task in tasks:
            pending.append((label, task, pool.submit(work, task)))
            if len(pending) > _AHEAD * jobs:
                label, task, future = pending.popleft()
                yield label, task, future.result()
        for label, task, future in pending:
            yield label, task, future.result()
    except BrokenProcessPool:
        raise ChildProcessError("a worker was killed, perhaps for lack of memory; try fewer --jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Ctrl-C is for the parent to handle, and a worker must not outlive one that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if parent := parent_process():
        Thread(target=lambda: connection.wait([parent.sentinel]) and os._exit(1), daemon=True).start()
