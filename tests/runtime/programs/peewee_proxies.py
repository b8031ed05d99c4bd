"""Read rows through peewee, behind lazy proxies, and count the queries and the set-ups."""

import lazy_object_proxy
import lazy_object_proxy.slots
import peewee

database = peewee.DatabaseProxy()
queries = []
built = []


class Author(peewee.Model):
    name = peewee.CharField()

    class Meta:
        database = database

    def __str__(self):
        return f"{self.name} ({len(self.books)} books)"


class Book(peewee.Model):
    title = peewee.CharField()
    author = peewee.ForeignKeyField(Author, backref="books")

    class Meta:
        database = database

    def __str__(self):
        return f"{self.title} by {self.author.name}"


def first_book():
    built.append("first book")
    return Book.select().order_by(Book.id).first()


def titles(books, unused):
    return [book.title for book in books]


database.initialize(peewee.SqliteDatabase(":memory:"))
database.create_tables([Author, Book])
database.connection().set_trace_callback(queries.append)
ada = Author.create(name="Ada")
for number in range(3):
    Book.create(title=f"Notes {number}", author=ada.id)

proxies = [lazy_object_proxy.Proxy(first_book), lazy_object_proxy.slots.Proxy(first_book)]
print(titles(Book.select().order_by(Book.title), proxies), built)
print(titles(proxies, Author.select()), built)
print("queries:", len(queries))
