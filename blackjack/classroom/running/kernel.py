"""One Jupyter kernel, which runs cells against a clock that the machine's load does not move."""

import asyncio
import logging
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode, v4

LOOK = 0.2  # Seconds between looks at a running cell.
GRACE = 3  # Seconds that an interrupted cell has to stop.
HANDLES_A_KERNEL, HANDLES_SPARE = 32, 64  # A kernel was seen to hold 25 files open.
ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",  # Each core has a kernel already.
    "PYTHONHASHSEED": "0",  # A set has the same order at every marking.
    "PIP_NO_INDEX": "1",  # Even when Python code starts pip, it downloads nothing,
    "PIP_DRY_RUN": "1",  # and installs nothing.
}
QUIET = logging.Logger(__name__, logging.CRITICAL)

T = TypeVar("T")


class Ending(NamedTuple):
    """How a cell ended. `error` is an exception's name, and `lost` means that the kernel is."""

    error: str = ""
    detail: str = ""
    too_long: bool = False
    lost: bool = False


class Kernel:
    """A running kernel. `seconds` is the time that its cells have spent computing or waiting."""

    def __init__(self, client: NotebookClient, pid: int) -> None:
        self.seconds = 0.0
        self._client = client
        self._process = psutil.Process(pid)
        self._cpu: dict[psutil.Process, float] = {}
        self._ending = Ending()
        client.on_cell_error = self._note_error

    async def run(self, code: str, limit: float) -> Ending:
        """Run a cell, and interrupt it once it has had `limit` seconds."""
        self._ending = Ending()
        cell = self._client.nb.cells[0] = v4.new_code_cell(code)
        running = asyncio.ensure_future(self._client.async_execute_cell(cell, 0))
        try:
            too_long = not await self._finishes(running, limit)
            if too_long:
                await self._client.km.interrupt_kernel()  # type: ignore[union-attr, misc]
                if not await self._finishes(running, GRACE):
                    return Ending(too_long=True, lost=True)
        finally:
            running.cancel()
            await asyncio.wait([running])
            crashed = not running.cancelled() and isinstance(running.exception(), DeadKernelError)
        if crashed:
            return Ending(too_long=too_long, lost=True)
        running.result()
        return self._ending._replace(too_long=too_long)

    def megabytes(self) -> float:
        """The memory that the kernel holds."""
        with suppress(psutil.Error):
            return float(self._process.memory_info().rss) / 10**6
        return 0

    def processes(self) -> list[psutil.Process]:
        """The kernel and any programs that its cells started."""
        with suppress(psutil.Error):
            return [self._process, *self._process.children(recursive=True)]
        return []

    async def _finishes(self, running: asyncio.Future[Any], limit: float) -> bool:
        """Wait for a cell, and say whether it ends before it has used `limit` seconds."""
        deadline = self.seconds + limit
        while not running.done() and self.seconds < deadline:
            await asyncio.wait([running], timeout=LOOK)
            self._charge(still_going=not running.done())
        return running.done()

    def _charge(self, still_going: bool) -> None:
        """Count time on a core and time asleep, but never time in the queue for a core."""
        used = self._cpu_since_last(self._process)
        if still_going and _is_asleep(self._process, used):
            # It may be waiting for a program that it started. Finding those is slow, so only now.
            others = {process: self._cpu_since_last(process) for process in self.processes()[1:]}
            used += sum(others.values())
            if all(_is_asleep(*pair) for pair in others.items()):
                used = max(used, LOOK)
        self.seconds += used

    def _cpu_since_last(self, process: psutil.Process) -> float:
        before = self._cpu.get(process, 0.0)
        with suppress(psutil.Error):
            self._cpu[process] = sum(process.cpu_times()[:2])
        return self._cpu.get(process, 0.0) - before

    def _note_error(self, execute_reply: dict[str, Any], **_: object) -> None:
        self._ending = Ending(execute_reply["content"]["ename"], execute_reply["content"]["evalue"])


def _is_asleep(process: psutil.Process, used: float) -> bool:
    """Whether a process is waiting, and not queueing for a core.

    Only Linux says which. Elsewhere, very little work is taken for waiting.
    """
    if not psutil.LINUX:
        return used < LOOK / 4  # A loop that sleeps still does some.
    with suppress(psutil.Error):
        resting = psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE
        return process.status() in resting and all(
            psutil.Process(thread.id).status() in resting for thread in process.threads()
        )
    return False


class _Client(NotebookClient):
    def process_message(self, msg: dict[str, Any], cell: NotebookNode, cell_index: int) -> None:
        """Keep no output: none of it counts, and a loop can make it without end."""
        if msg["msg_type"] == "status":
            super().process_message(msg, cell, cell_index)


def kernel_manager(private: str) -> AsyncKernelManager:
    """A manager of a kernel of this very Python, which keeps its own files in a private folder."""
    manager = AsyncKernelManager(
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
        connection_file=os.path.join(private, "kernel.json"),
        log=QUIET,
    )
    if os.name == "posix":  # Kernels that start together can race for a port, but not a file.
        manager.transport, manager.ip = "ipc", os.path.join(private, "k")
    return manager


@asynccontextmanager
async def fresh_kernel(folder: Path) -> AsyncIterator[Kernel]:
    """A new kernel, working in a folder. It is killed afterwards, come what may."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as private:
        manager = kernel_manager(private)
        client = _Client(
            v4.new_notebook(cells=[v4.new_code_cell()]),
            manager,
            allow_errors=True,
            record_timing=False,
            skip_cells_with_tag="",
            startup_timeout=3600,
            log=QUIET,
        )
        kernel = None
        try:
            await client.async_start_new_kernel(
                cwd=folder,
                env=os.environ | ENVIRONMENT | {"IPYTHONDIR": private},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            channels: Any = await client.async_start_new_kernel_client()
            # On Windows, the process that was started is only a launcher. So ask Python itself.
            question = {"pid": "__import__('os').getpid()"}
            reply = await channels.execute("", silent=True, user_expressions=question, reply=True)
            pid = reply["content"]["user_expressions"]["pid"]["data"]["text/plain"]
            kernel = Kernel(client, int(pid))
            yield kernel
        finally:
            for process in kernel.processes() if kernel else []:
                with suppress(psutil.Error):
                    process.kill()
            if client.kc:
                client.kc.stop_channels()
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)


def within_file_limit(jobs: int) -> int:
    """How many of these kernels may run at once, given the system's limit on open files."""
    if sys.platform == "win32":
        return jobs
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if limit == resource.RLIM_INFINITY:
        return jobs
    return max(1, min(jobs, (limit - HANDLES_SPARE) // HANDLES_A_KERNEL))


def run_until_stopped(work: Coroutine[Any, Any, T]) -> T:
    """Run some work with kernels. Ctrl-C or `kill` cancels it, so that each kernel is shut down."""

    async def run() -> T:
        task = asyncio.ensure_future(work)

        def cancel(*_: object) -> None:
            task.get_loop().call_soon_threadsafe(task.cancel)

        before = {each: signal.signal(each, cancel) for each in (signal.SIGINT, signal.SIGTERM)}
        await asyncio.wait([task])
        for each, handler in before.items():
            signal.signal(each, handler)
        if task.cancelled():
            raise KeyboardInterrupt
        return task.result()

    return asyncio.run(run())
