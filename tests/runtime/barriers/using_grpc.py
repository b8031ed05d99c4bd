import contextlib
from concurrent.futures import ThreadPoolExecutor

import grpc

from scenario import HOST, refused

requests = []


def server_activity():
    return len(requests)


def echo(request, context):
    requests.append(request)
    return request


METHODS = {
    "Echo": grpc.unary_unary_rpc_method_handler(echo),
    "Rows": grpc.unary_stream_rpc_method_handler(lambda *_: iter([b"a", b"b", b"c"])),
}
server = grpc.server(ThreadPoolExecutor(2), [grpc.method_handlers_generic_handler("s", METHODS)])
port = server.add_insecure_port(f"{HOST}:0")
server.start()


@contextlib.contextmanager
def connected():
    with grpc.insecure_channel(f"{HOST}:{port}", [("grpc.enable_http_proxy", 0)]) as channel:
        yield channel


@refused(call=lambda method: method(b"repr"), future=lambda method: method.future(b"repr").result())
def with_a_method(look):
    with connected() as channel:
        method = channel.unary_unary("/s/Echo")
        look(method)
        return method(b"in step")


@refused(take=next, drain=list)
def reading_a_stream(look):
    with connected() as channel:
        rows = channel.unary_stream("/s/Rows")(b"")
        first = next(rows)
        look(rows)
        return first, list(rows)
