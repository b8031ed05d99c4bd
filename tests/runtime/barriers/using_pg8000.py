import contextlib

import pg8000.dbapi
import pg8000.native

from scenario import HOST, PORT, refused, unseen

ADDRESS = {"user": "test", "host": HOST, "port": PORT, "database": "postgres"}
COUNT = "select count(*) from item"


@refused(
    run=lambda db: db.run(COUNT),
    parameters=lambda db: db.run("insert into item values (:n)", n=2),
    prepare=lambda db: db.prepare(COUNT).run(),
    connect=lambda db: pg8000.native.Connection(**ADDRESS).close(),
)
def in_a_transaction(look):
    with pg8000.native.Connection(**ADDRESS) as db:
        db.run("begin; create temporary table item (n int); insert into item values (1)")
        look(db)
        return db.run("select 'in step'"), db.run("select n from item")


@refused(run=lambda statement: statement.run(n=1))
def with_a_prepared_statement(look):
    with pg8000.native.Connection(**ADDRESS) as db:
        statement = db.prepare("select cast(:n as int)")
        look(statement)
        return statement.run(n=2), db.run("select 'in step'")


@refused(close=lambda statement: statement.close())
def with_a_statement_to_close(look):
    with pg8000.native.Connection(**ADDRESS) as db:
        look(db.prepare("select 1"))
        return db.run("select count(*) from pg_prepared_statements")


@refused(
    execute=lambda cursor: cursor.execute(COUNT),
    commit=lambda cursor: cursor.connection.commit(),
    rollback=lambda cursor: cursor.connection.rollback(),
)
@unseen(fetchone=lambda cursor: cursor.fetchone())
def reading_a_cursor(look):
    with contextlib.closing(pg8000.dbapi.connect(**ADDRESS)) as db:
        cursor = db.cursor()
        cursor.execute("create temporary table item (n int)")
        db.commit()
        cursor.execute("insert into item values (1), (2), (3) returning n")
        first = cursor.fetchone()
        look(cursor)
        rest = cursor.fetchall()
        cursor.execute(COUNT)
        return first, rest, cursor.fetchall()
