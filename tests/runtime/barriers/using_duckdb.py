"""DuckDB runs inside the process, so it is the program that finds what a repr has done."""

import duckdb

from scenario import refused


@refused(
    count=lambda db: db.execute("select count(*) from item").fetchone(),
    fetch=lambda db: db.fetchone(),
    insert=lambda db: db.execute("insert into item values (9)").fetchall(),
)
def with_an_open_result(look):
    with duckdb.connect() as db:
        db.execute("create table item as select * from range(3)")
        db.execute("select * from item")
        look(db)
        return db.fetchall(), db.execute("select * from item").fetchall()


@refused(
    fetch=lambda relation: relation.fetchall(), shape=lambda relation: relation.shape, length=len
)
def with_a_relation(look):
    with duckdb.connect() as db:
        calls = []
        db.create_function("noted", lambda n: calls.append(n) or n, ["BIGINT"], "BIGINT")
        look(db.sql("select * from range(3) where noted(range) > 0"))
        return calls
