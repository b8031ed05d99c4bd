import threading
import time

import hazard
import safe


def expect(observed):
    if not observed:
        raise AssertionError("expected behaviour was not observed")


def while_another_thread_holds_it(module):
    holder = threading.Thread(
        target=lambda: (module.BIG_LOCK.acquire(), held.set(), time.sleep(600))
    )
    held = threading.Event()
    holder.daemon = True
    holder.start()
    held.wait()
    return module.Disk()


def make_hazard():
    """repr() of this waits for ten minutes."""
    return while_another_thread_holds_it(hazard)


def finishes(value):
    thread = threading.Thread(target=repr, args=(value,), daemon=True)
    thread.start()
    thread.join(1)
    return not thread.is_alive()


if __name__ == "__main__":
    expect(not finishes(make_hazard()))
    expect(finishes(while_another_thread_holds_it(safe)))
