import contextlib
import http.client
import socket
import ssl
import threading
import urllib.request
import xmlrpc.client

from scenario import HOST, PORT, URL, digest, refused, refused_untried, shown, unseen

opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
urllib.request.install_opener(opener)


def get(connection, path):
    connection.request("GET", path)
    return connection.getresponse().read()


def step_by_step(connection):
    connection.putrequest("GET", "/repr")
    connection.endheaders()
    return connection.getresponse().read()


@contextlib.contextmanager
def connected():
    with contextlib.closing(http.client.HTTPConnection(HOST, PORT)) as connection:
        get(connection, "/first")
        yield connection


@refused(
    request=lambda connection: get(connection, "/repr"),
    putrequest=step_by_step,
    urlopen=lambda _: urllib.request.urlopen(f"{URL}/repr").read(),
    opener=lambda _: opener.open(f"{URL}/repr").read(),
)
@refused_untried(
    socket=lambda _: socket.socket().close(),
    create_connection=lambda _: socket.create_connection((HOST, PORT)).close(),
    getaddrinfo=lambda _: socket.getaddrinfo(HOST, PORT),
    getfqdn=lambda _: socket.getfqdn(HOST),
)
@shown(address=lambda connection: connection.sock.getpeername())
def with_a_connection(look):
    with connected() as connection:
        look(connection)
        return get(connection, "/second")


@refused_untried(getresponse=lambda connection: connection.getresponse().read())
def between_request_and_reply(look):
    with connected() as connection:
        connection.request("GET", "/first")
        connection.sock.recv(1, socket.MSG_PEEK)
        look(connection)
        return connection.getresponse().read(), get(connection, "/second")


@refused(
    read=lambda response: len(response.read()),
    read_some=lambda response: len(response.read(50_000)),
    read1=lambda response: response.read1(10),
    readinto=lambda response: response.readinto(bytearray(50_000)),
    readline=lambda response: response.readline(),
)
@unseen(lines=lambda response: len(list(response)))
@shown(status=lambda response: response.status)
def with_a_response(look):
    with connected() as connection:
        connection.request("GET", "/long")
        response = connection.getresponse()
        first = response.readline()
        look(response)
        return digest(first + response.read()), get(connection, "/second")


@refused(call=lambda proxy: proxy.echo("repr"))
@shown(proxy=lambda proxy: proxy)
def with_an_xmlrpc_proxy(look):
    with xmlrpc.client.ServerProxy(URL) as proxy:
        first = proxy.echo("first")
        look(proxy)
        return first, proxy.echo("second")


@refused(accept=lambda listener: listener.accept()[0].close())
def with_a_listener(look):
    with socket.create_server((HOST, 0)) as listener, contextlib.ExitStack() as stack:
        for name in (b"first", b"second"):
            stack.enter_context(socket.create_connection(listener.getsockname())).sendall(name)
        look(listener)
        return stack.enter_context(listener.accept()[0]).recv(10)


def write_and_flush(file):
    file.write(b"repr\n")
    file.flush()


@refused(
    write=write_and_flush,
    readline=lambda file: file.readline(),
    past_the_buffer=lambda file: file.read(12),
)
def with_a_sockets_file(look):
    near, far = socket.socketpair()
    with near, far, near.makefile("rwb") as file:
        far.sendall(b"first\nsecond\n")
        first = file.readline()
        far.sendall(b"third\n")
        far.shutdown(socket.SHUT_WR)
        look(file)
        file.write(b"last\n")
        file.flush()
        return first, file.read(), far.recv(100)


@refused(write=lambda file: file.write(b"repr"), read=lambda file: file.read(2))
def with_an_unbuffered_file(look):
    near, far = socket.socketpair()
    with near, far, near.makefile("rwb", buffering=0) as file:
        far.sendall(b"first")
        look(file)
        file.write(b"last")
        return file.read(100), far.recv(100)


def encrypted(end, protocol):
    """An anonymous cipher needs no certificate."""
    context = ssl.SSLContext(protocol)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    context.set_ciphers("aNULL:@SECLEVEL=0")
    is_server = protocol == ssl.PROTOCOL_TLS_SERVER
    return context.wrap_socket(end, server_side=is_server, do_handshake_on_connect=False)


@refused(
    send=lambda end: end.send(b"repr"),
    sendall=lambda end: end.sendall(b"repr"),
    recv=lambda end: end.recv(2),
    recv_into=lambda end: end.recv_into(bytearray(2)),
)
def over_tls(look):
    near, far = socket.socketpair()
    with (
        encrypted(near, ssl.PROTOCOL_TLS_CLIENT) as near,
        encrypted(far, ssl.PROTOCOL_TLS_SERVER) as far,
    ):
        handshake = threading.Thread(target=far.do_handshake)
        handshake.start()
        near.do_handshake()
        handshake.join()
        far.sendall(b"first")
        look(near)
        near.sendall(b"last")
        return near.recv(100), far.recv(100)
