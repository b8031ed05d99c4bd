import contextlib

import psycopg
import psycopg_pool

from scenario import HOST, PORT, refused, shown, unseen

ADDRESS = f"host={HOST} port={PORT} user=test dbname=postgres sslmode=disable"
COUNT = "select count(*) from item"
SERIES = "select generate_series(1, 5)"


@contextlib.contextmanager
def transaction():
    with contextlib.closing(psycopg.connect(ADDRESS)) as db:
        db.execute("create temporary table item (n int)")
        db.commit()
        db.execute("insert into item values (1)")
        yield db


def afterwards(db):
    return db.info.transaction_status.name, db.execute("select n from item").fetchall()


def through_a_cursor(db, **options):
    with db.cursor(**options) as cursor:
        return cursor.execute(COUNT).fetchone()


def in_a_savepoint(db):
    with db.transaction():
        return db.execute(COUNT).fetchone()


def in_a_pipeline(db):
    with db.pipeline():
        cursor = db.execute(COUNT)
    return cursor.fetchone()


def copy_out(cursor):
    with cursor.copy("copy item to stdout") as copy:
        return list(copy.rows())


@refused(
    execute=lambda db: db.execute(COUNT).fetchone(),
    cursor=through_a_cursor,
    server_cursor=lambda db: through_a_cursor(db, name="rows"),
    stream=lambda db: list(db.cursor().stream(SERIES)),
    savepoint=in_a_savepoint,
    pipeline=in_a_pipeline,
    commit=lambda db: db.commit(),
    rollback=lambda db: db.rollback(),
    connect=lambda db: psycopg.connect(ADDRESS).close(),
)
@shown(status=lambda db: db.info.transaction_status)
def in_a_transaction(look):
    with transaction() as db:
        look(db)
        return afterwards(db)


@refused(
    executemany=lambda cursor: cursor.executemany("insert into item values (%s)", [[2], [3]]),
    stream=lambda cursor: list(cursor.stream(SERIES)),
    copy=copy_out,
)
def with_an_unused_cursor(look):
    with transaction() as db, db.cursor() as cursor:
        look(cursor)
        return cursor.execute(COUNT).fetchone(), afterwards(db)


@refused(
    fetchone=lambda cursor: cursor.fetchone(),
    fetchmany=lambda cursor: cursor.fetchmany(2),
    fetchall=lambda cursor: cursor.fetchall(),
    next=lambda cursor: next(cursor) if hasattr(cursor, "__next__") else cursor.fetchone(),
    iterate=lambda cursor: [row[0] for row in cursor],
    execute=lambda cursor: cursor.execute(COUNT).rowcount,
)
@shown(position=lambda cursor: cursor.rownumber)
def reading_a_cursor(look, name=""):
    with transaction() as db, db.cursor(name) as cursor:
        first = cursor.execute(SERIES).fetchone()
        look(cursor)
        return first, cursor.fetchall(), afterwards(db)


@refused(
    fetchone=lambda cursor: cursor.fetchone(),
    fetchall=lambda cursor: cursor.fetchall(),
    iterate=lambda cursor: [row[0] for row in cursor],
    scroll=lambda cursor: cursor.scroll(1),
    execute=lambda cursor: cursor.execute(COUNT).rowcount,
)
def reading_a_server_cursor(look):
    return reading_a_cursor(look, "rows")


@unseen(next=next, rest=list)
def reading_a_stream(look):
    with transaction() as db:
        rows = db.cursor().stream(SERIES)
        first = next(rows)
        look(rows)
        return first, list(rows), afterwards(db)


@refused(read_row=lambda copy: copy.read_row(), rows=lambda copy: list(copy.rows()))
def copying_out(look):
    with transaction() as db:
        with db.cursor().copy(f"copy ({SERIES}) to stdout") as copy:
            first = copy.read_row()
            look(copy)
            rest = list(copy.rows()) if db.info.transaction_status.name == "ACTIVE" else []
        return first, rest, afterwards(db)


@unseen(write_row=lambda copy: copy.write_row([3]))
def copying_in(look):
    with transaction() as db:
        with db.cursor().copy("copy item from stdin") as copy:
            copy.write_row([2])
            look(copy)
        return afterwards(db)


@refused(execute=lambda db: db.execute("insert into item values (3) returning n").fetchone())
def in_the_programs_pipeline(look):
    with transaction() as db:
        with db.pipeline():
            db.execute("insert into item values (2) returning n").fetchone()
            look(db)
        return afterwards(db)


def through_a_pool(pool):
    with pool.connection() as db:
        return db.execute("select 1").fetchone()


@refused(query=through_a_pool)
def with_a_pool(look):
    with psycopg_pool.ConnectionPool(ADDRESS, min_size=1, open=False) as pool:
        pool.wait()
        look(pool)
        return pool.get_stats()["pool_available"], through_a_pool(pool)
