"""Sentry with a transport that keeps what it would send in this process."""

import sentry_sdk


class Outbox(sentry_sdk.Transport):
    def __init__(self):
        super().__init__()
        self.events = []
        self.payloads = []

    def capture_event(self, event):  # before Sentry 2.0
        self.events.append(event)

    def capture_envelope(self, envelope):
        self.payloads += [item.get_bytes().decode() for item in envelope.items]
        self.events.append(envelope.get_event())


def start(**options):
    outbox = Outbox()
    sentry_sdk.init(
        dsn="http://key@127.0.0.1/1",  # never contacted; older releases send nothing without one
        transport=outbox,
        default_integrations=False,
        auto_enabling_integrations=False,
        **options,
    )
    return outbox


def exception_for(function, *arguments, **options):
    """The part of the event that describes what `function` raises."""
    outbox = start(**options)
    try:
        function(*arguments)
    except Exception:
        sentry_sdk.capture_exception()
    (event,) = outbox.events
    return event["exception"]["values"][-1]


def event_for(function, *arguments, **options):
    """The innermost frame of that."""
    return exception_for(function, *arguments, **options)["stacktrace"]["frames"][-1]
