"""Sentry with a transport that keeps events in this process."""

import sentry_sdk


class KeepEvents(sentry_sdk.Transport):
    def __init__(self):
        super().__init__()
        self.events = []

    def capture_envelope(self, envelope):
        self.events.append(envelope.get_event())


def event_for(function, *arguments, **options):
    """The innermost frame of the event for what `function` raises."""
    transport = KeepEvents()
    sentry_sdk.init(
        transport=transport,
        default_integrations=False,
        auto_enabling_integrations=False,
        **options,
    )
    try:
        function(*arguments)
    except ValueError:
        sentry_sdk.capture_exception()
    (event,) = transport.events
    return event["exception"]["values"][0]["stacktrace"]["frames"][-1]
