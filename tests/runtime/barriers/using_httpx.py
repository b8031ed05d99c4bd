import contextlib

import httpx

from scenario import URL, digest, refused, shown, unseen

PREPARED = httpx.Request("GET", f"{URL}/repr")


@contextlib.contextmanager
def connected():
    limits = httpx.Limits(max_connections=1)
    with httpx.Client(base_url=URL, limits=limits, trust_env=False, verify=False) as client:
        client.get("/first")
        yield client


def streaming(client):
    with client.stream("GET", "/repr") as response:
        return response.read()


def with_a_new_client(_):
    with httpx.Client(trust_env=False, verify=False) as client:
        return client.get(f"{URL}/repr").text


@refused(
    get=lambda client: client.get("/repr").text,
    stream=streaming,
    send=lambda client: client.send(PREPARED).text,
    function=lambda _: httpx.get(f"{URL}/repr", trust_env=False, verify=False).text,
)
@unseen(new_client=with_a_new_client)
@shown(address=lambda client: client.base_url)
def with_a_client(look):
    with connected() as client:
        look(client)
        return client.get("/second").text


@refused(
    read=lambda response: len(response.read()),
    chunks=lambda response: sum(map(len, response.iter_bytes())),
    raw=lambda response: sum(map(len, response.iter_raw())),
    lines=lambda response: len(list(response.iter_lines())),
)
@shown(status=lambda response: response.status_code)
def with_a_streamed_response(look):
    with connected() as client:
        with client.stream("GET", "/long") as response:
            look(response)
            body = None if response.is_stream_consumed else digest(response.read())
        return body, client.get("/second").text


@unseen(rest=lambda chunks: sum(map(len, chunks)))
def reading_chunks(look):
    with connected() as client:
        with client.stream("GET", "/long") as response:
            chunks = response.iter_bytes(1000)
            first = next(chunks)
            look(chunks)
            body = digest(first + b"".join(chunks))
        return body, client.get("/second").text


@unseen(rest=lambda chunks: sum(map(len, chunks)))
def before_the_first_chunk(look):
    with connected() as client, client.stream("GET", "/long") as response:
        chunks = response.iter_bytes()
        look(chunks)
        return response.is_stream_consumed, digest(b"".join(chunks))


@shown(text=lambda response: response.text)
def with_a_read_response(look):
    with connected() as client:
        response = client.get("/short")
        look(response)
        return response.text
