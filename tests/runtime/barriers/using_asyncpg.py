import asyncio

import asyncpg

from scenario import HOST, PORT, refused, shown

ADDRESS = {"user": "test", "host": HOST, "port": PORT, "database": "postgres", "ssl": False}
loop = asyncio.new_event_loop()
wait_for = loop.run_until_complete


@refused(
    fetch=lambda db: wait_for(db.fetchval("select count(*) from item")),
    insert=lambda db: wait_for(db.execute("insert into item values (2)")),
    later=lambda db: loop.create_task(db.execute("insert into item values (2)")).done(),
    terminate=lambda db: db.terminate(),
)
@shown(closed=lambda db: db.get_server_version().major)
def in_a_transaction(look):
    db = wait_for(asyncpg.connect(**ADDRESS))
    wait_for(db.execute("begin; create temporary table item (n int); insert into item values (1)"))
    look(db)
    wait_for(asyncio.sleep(0.05))
    rows = None if db.is_closed() else [row["n"] for row in wait_for(db.fetch("table item"))]
    wait_for(db.close())
    return rows


@refused(fetch=lambda cursor: wait_for(cursor.fetchrow()))
def reading_a_cursor(look):
    async def open_cursor():
        await db.transaction().start()
        return await db.cursor("select generate_series(1, 3) as n")

    db = wait_for(asyncpg.connect(**ADDRESS))
    cursor = wait_for(open_cursor())
    look(cursor)
    rows = [row["n"] for row in wait_for(cursor.fetch(9))]
    wait_for(db.close())
    return rows
