import contextlib
import io

import psycopg2
import psycopg2.extras
import psycopg2.pool

from scenario import HOST, PORT, refused, shown, unseen

ADDRESS = f"host={HOST} port={PORT} user=test dbname=postgres sslmode=disable"
COUNT = "select count(*) from item"


def query(db, text=COUNT, **options):
    with db.cursor(**options) as cursor:
        cursor.execute(text)
        return cursor.fetchall()


@contextlib.contextmanager
def transaction():
    with contextlib.closing(psycopg2.connect(ADDRESS)) as db:
        db.cursor().execute("create temporary table item (n int)")
        db.commit()
        db.cursor().execute("insert into item values (1)")
        yield db


def afterwards(db):
    return db.get_transaction_status(), query(db, "select n from item")


def committing(db):
    with db:
        return query(db)


@refused(
    execute=query,
    server_cursor=lambda db: query(db, name="rows"),
    dict_cursor=lambda db: query(db, cursor_factory=psycopg2.extras.RealDictCursor),
    commit=lambda db: db.commit(),
    rollback=lambda db: db.rollback(),
    connect=lambda db: psycopg2.connect(ADDRESS).close(),
)
@unseen(committing=committing)
@shown(status=lambda db: db.get_transaction_status())
def in_a_transaction(look):
    with transaction() as db:
        look(db)
        return afterwards(db)


FETCHES = {
    "fetchone": lambda cursor: cursor.fetchone(),
    "fetchmany": lambda cursor: cursor.fetchmany(2),
    "fetchall": lambda cursor: cursor.fetchall(),
}


@refused(
    **FETCHES,
    execute=lambda cursor: cursor.execute(COUNT),
    executemany=lambda cursor: cursor.executemany("insert into item values (%s)", [[2], [3]]),
    callproc=lambda cursor: cursor.callproc("version"),
    copy_expert=lambda cursor: cursor.copy_expert("copy item to stdout", io.StringIO()),
    copy_to=lambda cursor: cursor.copy_to(io.StringIO(), "item"),
    copy_from=lambda cursor: cursor.copy_from(io.StringIO("2\n"), "item"),
)
@unseen(iterate=list)
def reading_a_cursor(look, name=None):
    with transaction() as db, db.cursor(name) as cursor:
        cursor.execute("select generate_series(1, 5)")
        first = cursor.fetchone()
        look(cursor)
        return first, cursor.description and cursor.fetchall(), afterwards(db)


@refused(**FETCHES)
@unseen(iterate=list)
def reading_a_server_cursor(look):
    return reading_a_cursor(look, "rows")


def through_a_pool(pool):
    db = pool.getconn()
    rows = query(db, "select 1")
    pool.putconn(db)
    return rows


@refused(query=through_a_pool)
def with_a_pool(look):
    pool = psycopg2.pool.ThreadedConnectionPool(1, 1, ADDRESS)
    try:
        look(pool)
        return through_a_pool(pool)
    finally:
        pool.closeall()
