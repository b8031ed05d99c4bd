import contextlib

import peewee

from scenario import HOST, PORT, refused, shown, unseen

db = peewee.PostgresqlDatabase("postgres", host=HOST, port=PORT, user="test")


class Author(peewee.Model):
    name = peewee.TextField()

    class Meta:
        database = db
        table_name = "peewee_author"


class Book(peewee.Model):
    title = peewee.TextField()
    author = peewee.ForeignKeyField(Author, backref="books")

    class Meta:
        database = db
        table_name = "peewee_book"


db.create_tables([Author, Book])


@contextlib.contextmanager
def unsaved_rows():
    with db.atomic() as transaction:
        author = Author.create(id=1, name="Ann")
        for number, title in enumerate("abc", 1):
            Book.create(id=number, title=title, author=author)
        yield
        transaction.rollback()


def afterwards():
    return db.transaction_depth(), [book.title for book in Book.select().order_by(Book.id)]


def atomically(books):
    with db.atomic():
        return books.count()


@refused(
    length=len,
    iterate=lambda books: [book.title for book in books],
    index=lambda books: books[0],
    count=lambda books: books.count(),
    exists=lambda books: books.exists(),
    first=lambda books: books.first(),
    get=lambda books: books.get(),
    sql=lambda books: db.execute_sql("select 1").fetchone(),
    atomic=atomically,
    delete=lambda books: Book.delete().execute(),
)
@shown(text=lambda books: books.sql())
def with_an_unread_query(look):
    with unsaved_rows():
        books = Book.select().order_by(Book.id)
        look(books)
        return [book.title for book in books], afterwards()


@shown(length=len, iterate=lambda books: [book.title for book in books])
@unseen(first=lambda books: books.first())
def with_a_read_query(look):
    with unsaved_rows():
        books = Book.select().order_by(Book.id)
        list(books)
        look(books)
        return [book.title for book in books], afterwards()


@unseen(iterate=lambda books: [book.title for book in books])
def reading_a_query(look):
    with unsaved_rows():
        books = Book.select().order_by(Book.id)
        rows = iter(books)
        first = next(rows)
        look(books)
        return first.title, [book.title for book in rows], afterwards()


def with_another_title(book):
    title, book.title = book.title, "other"
    name = book.author.name
    book.title = title
    return name


@unseen(with_another_title=with_another_title)
@refused(related=lambda book: book.author.name, save=lambda book: book.save())
@shown(key=lambda book: book.author_id)
def with_a_changed_row(look):
    with unsaved_rows():
        book = Book.get_by_id(1)
        book.title = "changed"
        look(book)
        return book.is_dirty(), book.title, book.author.name, afterwards()


@refused(count=lambda books: books.count(), atomic=atomically)
def before_connecting(look):
    db.close()
    look(Book.select())
    return db.is_closed(), afterwards()
