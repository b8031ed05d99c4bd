import contextlib

import sqlalchemy as sa
from sqlalchemy import orm

from scenario import HOST, PORT, refused, shown, unseen

engine = sa.create_engine(f"postgresql+psycopg2://test@{HOST}:{PORT}/postgres", future=True)
Base = orm.declarative_base()


class Author(Base):
    __tablename__ = "alchemy_author"
    id = sa.Column(sa.Integer, primary_key=True)
    name = sa.Column(sa.Text)
    books = orm.relationship("Book", back_populates="author", order_by="Book.id")
    shelf = orm.relationship("Book", lazy="dynamic", viewonly=True)


class Book(Base):
    __tablename__ = "alchemy_book"
    id = sa.Column(sa.Integer, primary_key=True)
    title = sa.Column(sa.Text)
    text = orm.deferred(sa.Column(sa.Text))
    author_id = sa.Column(sa.ForeignKey(Author.id))
    author = orm.relationship(Author, back_populates="books")


Base.metadata.create_all(engine)
COUNT = sa.text("select count(*) from alchemy_book")
TITLES = sa.select(Book.title).order_by(Book.id)


@contextlib.contextmanager
def transaction():
    with engine.connect() as connection:
        connection.execute(sa.delete(Book))
        connection.execute(sa.delete(Author))
        connection.commit()
        connection.execute(sa.insert(Author), {"id": 1, "name": "Ann"})
        rows = [{"id": n, "title": title, "author_id": 1} for n, title in enumerate("abc")]
        connection.execute(sa.insert(Book), rows)
        yield connection


def afterwards(connection):
    return connection.in_transaction(), connection.execute(TITLES).all()


def in_a_savepoint(connection):
    with connection.begin_nested():
        return connection.scalar(COUNT)


@refused(
    execute=lambda connection: connection.execute(COUNT).all(),
    scalar=lambda connection: connection.scalar(COUNT),
    scalars=lambda connection: connection.scalars(TITLES).all(),
    driver_sql=lambda connection: connection.exec_driver_sql("select 1").all(),
    inspect=lambda connection: sa.inspect(connection).has_table("alchemy_book"),
    savepoint=in_a_savepoint,
    commit=lambda connection: connection.commit(),
    rollback=lambda connection: connection.rollback(),
)
@unseen(isolation=lambda connection: connection.get_isolation_level())
@shown(status=lambda connection: connection.in_transaction(), sql=lambda connection: str(TITLES))
def in_a_transaction(look):
    with transaction() as connection:
        look(connection)
        return afterwards(connection)


FETCHES = {
    "fetchone": lambda result: result.fetchone(),
    "fetchmany": lambda result: result.fetchmany(1),
    "all": lambda result: result.all(),
}


@refused(**FETCHES)
@unseen(iterate=list)
def reading_a_result(look, **options):
    with transaction() as connection:
        result = connection.execution_options(**options).execute(TITLES)
        first = result.fetchone()
        look(result)
        return first, result.all(), afterwards(connection)


@refused(**FETCHES)
@unseen(iterate=list)
def reading_a_streamed_result(look):
    return reading_a_result(look, stream_results=True, max_row_buffer=1)


def through_a_connection(engine):
    with engine.connect() as connection:
        return connection.scalar(COUNT)


def through_a_transaction(engine):
    with engine.begin() as connection:
        return connection.scalar(COUNT)


def through_a_session(engine):
    with orm.Session(engine) as session:
        return session.query(Book).count()


def through_the_driver(engine):
    with contextlib.closing(engine.raw_connection()) as connection:
        return connection.cursor().execute("select 1")


@refused(
    connect=through_a_connection,
    begin=through_a_transaction,
    session=through_a_session,
    raw_connection=through_the_driver,
)
@shown(pool=lambda engine: engine.pool.checkedout())
def with_an_engine(look):
    look(engine)
    with engine.connect() as connection:
        return engine.pool.checkedout(), connection.scalar(sa.text("select 1"))


def add_and_count(session):
    session.add(Book(id=8, title="y"))
    return session.query(Book).count()


@refused(
    execute=lambda session: session.execute(TITLES).all(),
    scalar=lambda session: session.scalar(COUNT),
    query=lambda session: session.query(Book).count(),
    iterate=lambda session: [book.title for book in session.query(Book)],
    get=lambda session: session.get(Book, 1).title,
    flush=lambda session: session.flush(),
    commit=lambda session: session.commit(),
    savepoint=in_a_savepoint,
    merge=lambda session: session.merge(Book(id=1, title="y")).title,
)
@unseen(add_and_count=add_and_count, rollback=lambda session: session.rollback())
@shown(pending=lambda session: len(session.new))
def with_a_pending_row(look):
    with transaction() as connection, orm.Session(connection, future=True) as session:
        session.add(Book(id=9, title="z"))
        look(session)
        return len(session.new), session.is_active, session.scalars(TITLES).all()


def with_another_title(book):
    title, book.title = book.title, "other"
    name = book.author.name
    book.title = title
    return name


def expired(book):
    session = orm.object_session(book)
    session.expire(book)
    return session.scalar(COUNT)


def detached(book):
    session = orm.object_session(book)
    session.expunge(book)
    count = session.scalar(COUNT)
    session.add(book)
    return count


@unseen(with_another_title=with_another_title, expired=expired, detached=detached)
@refused(
    related=lambda book: book.author.name,
    deferred=lambda book: book.text,
    refresh=lambda book: orm.object_session(book).refresh(book),
)
@shown(title=lambda book: book.title)
def with_a_changed_row(look):
    with transaction() as connection, orm.Session(connection, future=True) as session:
        book = session.get(Book, 1)
        book.title = "changed"
        look(book)
        pending = book in session, len(session.dirty), len(session.deleted)
        return pending, book.title, book.author.name, book.text, session.scalars(TITLES).all()


@refused(
    column=lambda author: author.name,
    collection=lambda author: len(author.books),
    dynamic=lambda author: author.shelf.count(),
)
def with_an_expired_row(look):
    with transaction() as connection, orm.Session(connection, future=True) as session:
        author = session.get(Author, 1)
        session.expire(author)
        look(author)
        return author.name, [book.title for book in author.books]


@shown(related=lambda book: book.author.name)
def with_the_related_row_in_the_session(look):
    with transaction() as connection, orm.Session(connection, future=True) as session:
        author, book = session.get(Author, 1), session.get(Book, 1)
        look(book)
        return book.author is author
