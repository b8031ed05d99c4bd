import contextlib

import pymysql

from scenario import HOST, PORT, counter_of, refused, shown, unseen

ADDRESS = {"host": HOST, "port": PORT, "user": "root"}
COUNT = "select count(*) from item"

# A client does not wait until its goodbye has been logged.
server_activity = counter_of(b" Query\t")

with pymysql.connect(**ADDRESS) as setup:
    setup.query("create database if not exists shop")
    setup.query("create table if not exists shop.item (n int)")


def query(db, text=COUNT, kind=None):
    with db.cursor(kind) as cursor:
        cursor.execute(text)
        return list(cursor.fetchall())


@contextlib.contextmanager
def transaction():
    with pymysql.connect(**ADDRESS, database="shop") as db:
        query(db, "insert into item values (1), (2), (3)")
        yield db
        query(db, "delete from item")
        db.commit()


def afterwards(db):
    return query(db, "select 'in step'"), query(db)


@refused(
    execute=query,
    unbuffered=lambda db: query(db, kind=pymysql.cursors.SSCursor),
    executemany=lambda db: db.cursor().executemany("insert into item values (%s)", [[4], [5]]),
    commit=lambda db: db.commit(),
    rollback=lambda db: db.rollback(),
    connect=lambda db: pymysql.connect(**ADDRESS).close(),
)
@unseen(ping=lambda db: db.ping(reconnect=False))
@shown(open=lambda db: db.open)
def in_a_transaction(look):
    with transaction() as db:
        look(db)
        return afterwards(db)


@refused(execute=lambda cursor: cursor.execute(COUNT))
@unseen(fetchone=lambda cursor: cursor.fetchone())
def reading_a_cursor(look, kind=None):
    with transaction() as db:
        with db.cursor(kind) as cursor:
            cursor.execute("select n from item")
            first = cursor.fetchone()
            look(cursor)
            rest = list(cursor.fetchall())
        return first, rest, afterwards(db)


@refused(
    fetchone=lambda cursor: cursor.fetchone(),
    fetchall=lambda cursor: cursor.fetchall(),
    execute=lambda cursor: cursor.execute(COUNT),
)
def reading_an_unbuffered_cursor(look):
    return reading_a_cursor(look, pymysql.cursors.SSCursor)
