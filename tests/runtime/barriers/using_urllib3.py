import urllib3

from scenario import HOST, PORT, URL, digest, refused, shown, unseen


def new_pool():
    """A connection that was not given back would leave it empty."""
    return urllib3.HTTPConnectionPool(HOST, PORT, maxsize=1, block=True)


def afterwards(pool):
    return pool.request("GET", "/second", pool_timeout=5).data, pool.num_connections


@refused(
    request=lambda pool: pool.request("GET", "/repr").data,
    urlopen=lambda pool: pool.urlopen("GET", "/repr").data,
)
def with_a_pool(look):
    with new_pool() as pool:
        pool.request("GET", "/first")
        look(pool)
        return afterwards(pool)


@refused(
    request=lambda manager: manager.request("GET", f"{URL}/repr").data,
    urlopen=lambda manager: manager.urlopen("GET", f"{URL}/repr").data,
)
def with_a_manager(look):
    with urllib3.PoolManager() as manager:
        look(manager)
        return len(manager.pools), manager.request("GET", f"{URL}/second").data


@refused(
    data=lambda response: len(response.data),
    read=lambda response: response.read(10),
    readinto=lambda response: response.readinto(bytearray(10)),
    readline=lambda response: response.readline(),
    stream=lambda response: next(response.stream(10)),
)
@unseen(read1=lambda response: getattr(response, "read1", response.read)(10))
@shown(status=lambda response: response.status)
def with_a_streamed_response(look):
    with new_pool() as pool:
        response = pool.request("GET", "/long", preload_content=False)
        first = response.read(10)
        look(response)
        return digest(first + response.read()), afterwards(pool)


@shown(data=lambda response: response.data)
def with_a_read_response(look):
    with new_pool() as pool:
        response = pool.request("GET", "/short")
        look(response)
        return response.data
