import contextlib

import sqlobject

from scenario import HOST, PORT, refused, shown, unseen

db = sqlobject.connectionForURI(f"postgres://test@{HOST}:{PORT}/postgres?driver=psycopg2")


class Writer(sqlobject.SQLObject):
    name = sqlobject.StringCol()
    novels = sqlobject.MultipleJoin("Novel", orderBy="id")


class Novel(sqlobject.SQLObject):
    title = sqlobject.StringCol()
    writer = sqlobject.ForeignKey("Writer")


for table in (Writer, Novel):
    table.createTable(ifNotExists=True, connection=db)


@contextlib.contextmanager
def rows(in_a_transaction):
    db.query("delete from novel; delete from writer")
    db.cache.clear()
    connection = sqlobject.sqlhub.processConnection = db.transaction() if in_a_transaction else db
    writer = Writer(id=1, name="Ann")
    for number, title in enumerate("abc", 1):
        Novel(id=number, title=title, writer=writer)
    connection.cache.clear()
    try:
        yield
    finally:
        if in_a_transaction:
            connection.rollback()


def afterwards():
    return [(novel.title, novel.writer.name) for novel in Novel.select(orderBy="id")]


QUERIES = {
    "related": lambda novel: novel.writer.name,
    "select": lambda novel: list(Novel.select()),
    "count": lambda novel: Novel.select().count(),
    "sql": lambda novel: novel._connection.query("select 1"),
    "rows": lambda novel: novel._connection.queryAll("select 1"),
    "sync": lambda novel: novel.sync(),
    "update": lambda novel: novel.set(title="z"),
}


def expire_and_count(novel):
    novel.expire()
    return Novel.select().count(), novel.title


@refused(**QUERIES)
@unseen(expire_and_count=expire_and_count)
@shown(row=lambda novel: novel)
def with_a_row(look, in_a_transaction=False):
    with rows(in_a_transaction):
        novel = Novel.get(1)
        look(novel)
        return novel.sqlmeta.expired, novel.title, afterwards()


@refused(**QUERIES)
def in_a_transaction(look):
    return with_a_row(look, in_a_transaction=True)


@refused(join=lambda writer: writer.novels)
@unseen(column=lambda writer: writer.name)
def with_an_expired_row(look):
    with rows(in_a_transaction=False):
        writer = Writer.get(1)
        writer.expire()
        look(writer)
        return writer.sqlmeta.expired, writer.name, afterwards()
