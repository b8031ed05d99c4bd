"""Error reporters, each sending to the collector. A function returns what arrived there."""

import json
import sys
from functools import cache

import collector


@cache
def start_rollbar():
    import rollbar

    options = {"safe_repr": False, "scrub_varargs": False}  # else it shows no instance's repr
    rollbar.init("token", endpoint=collector.URL, handler="blocking", locals=options)
    return rollbar


def rollbar_frames(function, *arguments):
    """The exception's message, and the locals of each frame."""
    rollbar = start_rollbar()
    try:
        function(*arguments)
    except Exception:
        kind, error, traceback = sys.exc_info()
        rollbar.report_exc_info((kind, error, traceback.tb_next))
    trace = json.loads(collector.bodies.get(timeout=60))["data"]["body"]["trace"]
    return trace["exception"]["message"], [frame.get("locals") for frame in trace["frames"]]


@cache
def start_elastic_apm():
    import elasticapm

    return elasticapm.Client(
        service_name="shop",
        server_url=collector.URL,
        server_version=(8, 0, 0),
        central_config=False,
        cloud_provider="none",
        metrics_interval="0s",
        instrument=False,
    )


def elastic_apm_frames(function, *arguments):
    client = start_elastic_apm()
    try:
        function(*arguments)
    except Exception:
        kind, error, traceback = sys.exc_info()
        client.capture_exception((kind, error, traceback.tb_next))
    client._transport.flush()
    exception = json.loads(collector.bodies.get(timeout=60).splitlines()[-1])["error"]["exception"]
    return exception["message"], [frame.get("vars") for frame in exception["stacktrace"]]


@cache
def start_logfire():
    import logfire
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.trace.export import SimpleSpanProcessor

    processor = SimpleSpanProcessor(OTLPSpanExporter(collector.URL))
    return logfire.configure(
        send_to_logfire=False, console=False, metrics=False, additional_span_processors=[processor]
    )


def logfire_attributes(function, *arguments):
    """Those of the span for one call."""
    from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

    start_logfire().instrument(record_return=True)(function)(*arguments)
    request = ExportTraceServiceRequest.FromString(collector.bodies.get(timeout=60))
    (span,) = request.resource_spans[0].scope_spans[0].spans
    return {
        each.key: getattr(each.value, each.value.WhichOneof("value")) for each in span.attributes
    }
