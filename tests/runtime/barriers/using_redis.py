import contextlib

import redis

from scenario import HOST, PORT, refused, refused_untried, shown, unseen

observer = redis.Redis(HOST, PORT)


def server_activity():
    commands = observer.info("commandstats")
    return sum(counts["calls"] for name, counts in commands.items() if name != "cmdstat_info")


@contextlib.contextmanager
def connected(**options):
    with redis.Redis(HOST, PORT, **options) as client:
        client.flushall()
        client.set("count", 1)
        yield client


def through_a_pipeline(client):
    with client.pipeline() as pipeline:
        return pipeline.incr("count").get("count").execute()


def under_a_lock(client):
    with client.lock("lock", timeout=5):
        return client.get("count")


def subscribe(client):
    with client.pubsub() as listener:
        listener.subscribe("news")
        return listener.get_message(timeout=5)


COMMANDS = {
    "get": lambda client: client.get("count"),
    "incr": lambda client: client.incr("count"),
    "scan": lambda client: list(client.scan_iter()),
    "script": lambda client: client.register_script("return 1")(),
    "pipeline": through_a_pipeline,
    "transaction": lambda client: client.transaction(lambda pipe: pipe.get("count"), "count"),
    "subscribe": subscribe,
}


@refused(**COMMANDS)
@unseen(lock=under_a_lock)
@shown(client=lambda client: len(repr(client)) > 0)
def with_a_pool(look, **options):
    with connected(**options) as client:
        connection = client.client_id()
        look(client)
        return client.client_id() == connection, client.echo("in step"), client.get("count")


@refused(get=COMMANDS["get"])
def with_one_connection(look):
    return with_a_pool(look, single_connection_client=True)


@refused(
    queue=lambda pipeline: len(pipeline.incr("count")),
    execute=lambda pipeline: pipeline.execute(),
    queue_and_execute=lambda pipeline: pipeline.get("count").execute(),
)
@shown(length=len)
def filling_a_pipeline(look):
    with connected() as client, client.pipeline() as pipeline:
        pipeline.incr("count")
        look(pipeline)
        return pipeline.get("count").execute()


def in_a_transaction(pipeline):
    pipeline.multi()
    return pipeline.incr("count").execute()


@refused(get=COMMANDS["get"], unwatch=lambda pipeline: pipeline.unwatch())
@unseen(multi=in_a_transaction)
def watching_a_key(look):
    with connected() as client, client.pipeline() as pipeline:
        pipeline.watch("count")
        look(pipeline)
        return pipeline.watching, pipeline.explicit_transaction, client.get("count")


@refused(
    get_message=lambda listener: listener.get_message(timeout=5),
    listen=lambda listener: next(listener.listen()),
)
@refused_untried(ping=lambda listener: listener.ping())
@unseen(unsubscribe=lambda listener: listener.unsubscribe("news"))
def subscribed(look):
    with connected() as client, client.pubsub() as listener:
        listener.subscribe("news")
        listener.get_message(timeout=5)
        client.publish("news", "first")
        client.publish("news", "second")
        look(listener)
        return listener.get_message(timeout=5), listener.pending_unsubscribe_channels
