import asyncio
import concurrent.futures
import contextlib
import importlib.util
import multiprocessing
import multiprocessing.connection
import os
import queue
import subprocess
import sys
import tempfile
import threading
import types
from pathlib import Path

from scenario import refused, refused_untried, shown, unseen

processes = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")


def in_a_process(marker):
    process = processes.Process(target=os.mkdir, args=[marker])
    process.start()
    process.join()


@refused(
    run=lambda marker: subprocess.run(f'mkdir "{marker}"', shell=True, check=True),
    popen=lambda marker: subprocess.Popen(f'mkdir "{marker}"', shell=True).wait(),
    os_popen=lambda marker: os.popen(f'mkdir "{marker}"').close(),
    multiprocessing=in_a_process,
)
def with_a_file_to_make(look):
    with tempfile.TemporaryDirectory() as folder:
        look(Path(folder, "marker"))
        return os.listdir(folder)


@refused(start=lambda process: process.start())
def with_an_unstarted_process(look):
    process = processes.Process()
    look(process)
    return process.pid is None or process.join()


@refused_untried(wait=lambda child: child.wait(), communicate=lambda child: child.communicate())
@shown(poll=lambda child: child.poll())
def with_a_child(look):
    echo = [sys.executable, "-S", "-c", "print(input())"]
    with subprocess.Popen(echo, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        look(child)
        return child.communicate(b"text"), child.returncode


@refused_untried(join=lambda worker: worker.join())
@shown(worker=lambda worker: worker.is_alive())
def with_a_process(look, kind=processes.Process):
    near, far = processes.Pipe()
    with near, far:
        worker = kind(target=far.recv)
        worker.start()
        look(worker)
        was_alive = worker.is_alive()
        near.send("end")
        worker.join()
        return was_alive, worker.is_alive()


@refused_untried(join=lambda worker: worker.join())
@shown(worker=lambda worker: worker.is_alive())
def with_a_thread(look):
    return with_a_process(look, threading.Thread)


@refused(send=lambda end: end.send("repr"), recv=lambda end: end.recv())
def with_a_pipe(look):
    near, far = processes.Pipe()
    with near, far:
        far.send("first")
        far.send("second")
        look(near)
        near.send("last")
        return near.recv(), far.recv()


@refused_untried(wait=lambda end: multiprocessing.connection.wait([end]))
def with_an_empty_pipe(look):
    near, far = processes.Pipe()
    with near, far:
        look(near)
        far.send("first")
        return near.recv()


@refused(pop=lambda items: items.pop())
@refused_untried(length=len)
def with_a_managers_proxy(look):
    with processes.Manager() as manager:
        items = manager.list([1, 2])
        look(items)
        return list(items)


@refused(get=lambda items: items.get())
@shown(size=lambda items: items.qsize())
def with_a_queue(look, kind=queue.Queue):
    items = kind()
    items.put("first")
    items.put("second")
    look(items)
    return items.get()


@refused(get=lambda items: items.get())
def with_a_queue_between_processes(look):
    return with_a_queue(look, processes.Queue)


@refused_untried(put=lambda items: items.put("repr"), join=lambda items: items.join())
def with_a_full_queue(look):
    items = queue.Queue(1)
    items.put("first")
    look(items)
    return items.get(), items.empty(), items.unfinished_tasks


@refused_untried(wait=lambda event: event.wait())
def with_an_event(look):
    event = threading.Event()
    look(event)
    event.set()
    return event.wait()


@refused_untried(acquire=lambda semaphore: semaphore.acquire())
def with_a_spent_semaphore(look):
    semaphore = threading.Semaphore(0)
    look(semaphore)
    semaphore.release()
    return semaphore.acquire(blocking=False)


@refused_untried(wait=lambda barrier: barrier.wait())
def with_a_barrier(look):
    barrier = threading.Barrier(2)
    look(barrier)
    return barrier.n_waiting, barrier.broken


@refused_untried(result=lambda future: future.result())
def with_a_pending_future(look):
    future = concurrent.futures.Future()
    look(future)
    future.set_result(1)
    return future.result()


@shown(result=lambda future: future.result())
def with_a_finished_future(look):
    future = concurrent.futures.Future()
    future.set_result(1)
    look(future)
    return future.result()


@unseen(submit=lambda pair: pair[0].submit(pair[1].append, "repr").result())
def with_an_executor(look):
    done = []
    with concurrent.futures.ThreadPoolExecutor(1) as executor:
        look((executor, done))
        executor.submit(done.append, "last")
    return done


async def note(steps):
    steps.append("ran")


@refused(
    run=lambda work: asyncio.run(note(work.steps)),
    run_until_complete=lambda work: work.loop.run_until_complete(note(work.steps)),
    run_forever=lambda work: work.loop.run_forever(),
)
def with_an_event_loop(look, kind=asyncio.new_event_loop):
    with contextlib.closing(kind()) as loop:
        steps = []
        loop.call_soon(steps.append, "queued")
        loop.call_soon(loop.stop)
        loop.run_forever()
        loop.call_later(0.01, steps.append, "later")
        loop.call_later(0.02, loop.stop)
        look(types.SimpleNamespace(loop=loop, steps=steps))
        return steps, asyncio.all_tasks(loop)


@refused(run_forever=lambda work: work.loop.run_forever())
def with_a_selector_loop(look):  # which on Windows is not the usual one
    return with_an_event_loop(look, asyncio.SelectorEventLoop)


@refused(attribute=lambda module: module.ready)
def with_a_lazy_module(look):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "lazy.py").write_text("ready = True")
        spec = importlib.util.spec_from_file_location("lazy", Path(folder, "lazy.py"))
        spec.loader = importlib.util.LazyLoader(spec.loader)
        module = sys.modules["lazy"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        look(module)
        return type(module).__name__, module.ready
