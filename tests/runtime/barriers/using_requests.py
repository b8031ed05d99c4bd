import contextlib

import requests

from scenario import HOST, URL, digest, refused, shown, unseen

PREPARED = requests.Request("GET", f"{URL}/repr").prepare()


@contextlib.contextmanager
def connected():
    with requests.Session() as session:
        session.trust_env = False
        session.get(f"{URL}/first")
        yield session


def in_a_new_session(_):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(f"{URL}/repr").text


def with_a_header(session):
    session.headers["Purpose"] = "repr"
    text = session.get(f"{URL}/repr").text
    del session.headers["Purpose"]
    return text


@refused(
    function=lambda _: requests.get(f"{URL}/repr", proxies={"no_proxy": HOST}).text,
    get=lambda session: session.get(f"{URL}/repr").text,
    send=lambda session: session.send(PREPARED).text,
)
@unseen(new_session=in_a_new_session, with_a_header=with_a_header)
@shown(headers=lambda session: session.headers)
def with_a_session(look):
    with connected() as session:
        look(session)
        return session.get(f"{URL}/second").text, sorted(session.headers)


@refused(
    text=lambda response: response.text[:10],
    content=lambda response: len(response.content),
    chunk=lambda response: next(response.iter_content(10)),
    line=lambda response: next(response.iter_lines()),
    raw=lambda response: response.raw.read(10),
)
@shown(status=lambda response: response.status_code)
def with_a_streamed_response(look):
    with connected() as session:
        response = session.get(f"{URL}/long", stream=True)
        look(response)
        return response.raw.tell(), digest(response.content), session.get(f"{URL}/second").text


@unseen(next=next)
def reading_chunks(look):
    with connected() as session:
        chunks = session.get(f"{URL}/long", stream=True).iter_content(1000)
        first = next(chunks)
        look(chunks)
        return digest(first + b"".join(chunks)), session.get(f"{URL}/second").text


@shown(text=lambda response: response.text, lines=lambda response: list(response.iter_lines()))
def with_a_read_response(look):
    with connected() as session:
        response = session.get(f"{URL}/short")
        look(response)
        return response.text
