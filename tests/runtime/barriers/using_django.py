import contextlib

import django
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, models, transaction
from django.utils import functional, translation

from scenario import HOST, PORT, refused, shown, unseen

DATABASE = {"HOST": HOST, "PORT": PORT, "USER": "test", "NAME": "postgres"}
settings.configure(
    DATABASES={"default": {"ENGINE": "django.db.backends.postgresql", **DATABASE}},
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
    INSTALLED_APPS=["scenario", "django.contrib.sessions"],
    SECRET_KEY="dummy",
    TIME_ZONE="UTC",
    USE_TZ=True,
)
django.setup()


class Author(models.Model):
    name = models.TextField()

    class Meta:
        app_label = "scenario"


class Book(models.Model):
    title = models.TextField()
    author = models.ForeignKey(Author, models.CASCADE)
    editors = models.ManyToManyField(Author, related_name="edited")

    class Meta:
        app_label = "scenario"


for table in ("scenario_book_editors", "scenario_book", "scenario_author", "django_session"):
    connection.cursor().execute(f"drop table if exists {table}")
with connection.schema_editor() as editor:
    editor.create_model(Author)
    editor.create_model(Book)
    editor.create_model(SessionStore().model)


@contextlib.contextmanager
def unsaved_rows():
    with transaction.atomic():
        author = Author.objects.create(id=1, name="Ann")
        for number, title in enumerate("abc", 1):
            Book.objects.create(id=number, title=title, author=author)
        yield
        transaction.set_rollback(True)


def afterwards():
    rows = list(Book.objects.order_by("id").values_list("title", "editors"))
    return connection.needs_rollback, len(connection.savepoint_ids), rows


def raw_sql(_):
    with connection.cursor() as cursor:
        cursor.execute("select 1")
        return cursor.fetchone()


def atomically(books):
    with transaction.atomic():
        return books.count()


@refused(
    queryset=lambda books: books,
    length=len,
    count=lambda books: books.count(),
    exists=lambda books: books.exists(),
    first=lambda books: books.first(),
    values=lambda books: list(books.values_list("title")),
    aggregate=lambda books: books.aggregate(models.Max("id")),
    iterator=lambda books: list(books.iterator()),
    prefetch=lambda books: list(books.prefetch_related("editors")),
    raw=lambda books: list(books.raw("select * from scenario_book")),
    raw_sql=raw_sql,
    atomic=atomically,
    create=lambda books: books.create(id=9, title="z", author_id=1),
    get_or_create=lambda books: books.get_or_create(id=9, title="z", author_id=1),
    bulk_create=lambda books: books.bulk_create([Book(id=9, title="z", author_id=1)]),
    update=lambda books: books.update(title="z"),
    delete=lambda books: books.delete(),
)
@shown(sql=lambda books: str(books.query))
def with_an_unread_queryset(look):
    with unsaved_rows():
        books = Book.objects.order_by("id")
        look(books)
        return [book.title for book in books], afterwards()


@shown(queryset=lambda books: books, length=len, count=lambda books: books.count())
def with_a_read_queryset(look):
    with unsaved_rows():
        books = Book.objects.order_by("id")
        list(books)
        look(books)
        return afterwards()


def in_german(book):
    translation.activate("de")
    name = book.author.name
    translation.deactivate()
    return name


def with_another_author(book):
    book.author = Author(id=2)
    count = book.editors.count()
    book.author_id = 1
    return count


@unseen(in_german=in_german, with_another_author=with_another_author)
@refused(
    related=lambda book: book.author.name,
    many=lambda book: list(book.editors.all()),
    add=lambda book: book.editors.add(1),
    deferred=lambda book: book.title,
    refresh=lambda book: book.refresh_from_db(),
    save=lambda book: book.save(),
)
@shown(key=lambda book: book.author_id)
def with_a_row(look):
    with unsaved_rows():
        book = Book.objects.defer("title").get(id=1)
        look(book)
        return translation.get_language(), book.title, book.author.name, afterwards()


@unseen(next=next, rest=list)
def reading_in_chunks(look):
    with unsaved_rows():
        titles = Book.objects.order_by("id").values_list("title").iterator(chunk_size=1)
        first = next(titles)
        look(titles)
        return first, list(titles), afterwards()


@unseen(next=next)
def with_an_unstarted_iterator(look):
    with unsaved_rows():
        titles = Book.objects.order_by("id").values_list("title").iterator()
        look(titles)
        return list(titles), afterwards()


@refused(execute=lambda cursor: cursor.execute("select 2"))
def with_a_cursor(look):
    with unsaved_rows(), connection.cursor() as cursor:
        cursor.execute("select 1")
        look(cursor)
        return cursor.fetchall(), afterwards()


@refused(count=lambda books: books.count(), atomic=atomically)
def before_connecting(look):
    connection.close()
    look(Book.objects.all())
    return Book.objects.count(), connection.get_autocommit(), connection.in_atomic_block


@refused(item=lambda session: session["user"])
def with_a_stored_session(look):
    stored = SessionStore()
    stored["user"] = 1
    stored.create()
    session = SessionStore(stored.session_key)
    look(session)
    return session.modified, session["user"]


@refused(attribute=lambda author: author.name, text=str)
@shown(unforced=lambda author: type(author).__name__)
def with_a_lazy_object(look):
    with unsaved_rows():
        author = functional.SimpleLazyObject(lambda: Author.objects.get(id=1))
        look(author)
        return author.name
