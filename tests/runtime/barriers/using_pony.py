import contextlib

from pony import orm

from scenario import HOST, PORT, refused, shown, unseen

db = orm.Database("postgres", host=HOST, port=PORT, user="test", database="postgres")


class Author(db.Entity):
    _table_ = "pony_author"
    id = orm.PrimaryKey(int)
    name = orm.Required(str)
    books = orm.Set("Book")


class Book(db.Entity):
    _table_ = "pony_book"
    id = orm.PrimaryKey(int)
    title = orm.Required(str)
    text = orm.Optional(str, lazy=True)
    author = orm.Required(Author)


db.generate_mapping(create_tables=True)


@contextlib.contextmanager
def session():
    with orm.db_session:
        db.execute("delete from pony_book; delete from pony_author")
        author = Author(id=1, name="Ann")
        for number, title in enumerate("abc", 1):
            Book(id=number, title=title, text="...", author=author)
    with orm.db_session:
        yield


def afterwards():
    return [book.title for book in Book.select().order_by(Book.id)]


def with_another_title(book):
    title, book.title = book.title, "other"
    name = book.author.name
    book.title = title
    return name


def add_and_count(book):
    added = Book(id=9, title="z", author=book.author)
    count = Book.select().count()
    added.delete()
    return count


@unseen(with_another_title=with_another_title, add_and_count=add_and_count)
@refused(
    related=lambda book: book.author.name,
    lazy=lambda book: book.text,
    collection=lambda book: sorted(other.title for other in book.author.books),
    collection_count=lambda book: book.author.books.count(),
    query=lambda book: list(Book.select()),
    count=lambda book: Book.select().count(),
    by_key=lambda book: Book[2].title,
    sql=lambda book: db.select("select 1"),
    flush=lambda book: orm.flush(),
    commit=lambda book: orm.commit(),
)
@shown(title=lambda book: book.title, key=lambda book: book.author.id)
def with_a_changed_row(look):
    with session():
        book = Book[1]
        book.title = "changed"
        look(book)
        return book.text, book.author.name, len(book.author.books), afterwards()


@shown(collection=lambda author: sorted(book.title for book in author.books))
def with_a_loaded_collection(look):
    with session():
        author = Author[1]
        list(author.books)
        look(author)
        return afterwards()
