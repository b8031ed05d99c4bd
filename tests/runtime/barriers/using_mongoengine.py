import mongoengine

from scenario import HOST, PORT, counter_of, refused, shown, unseen

mongoengine.connect("library", host=HOST, port=PORT)
server_activity = counter_of(b'"$db":"library"')


class Author(mongoengine.Document):
    name = mongoengine.StringField()


class Book(mongoengine.Document):
    title = mongoengine.StringField()
    author = mongoengine.ReferenceField(Author)
    editors = mongoengine.ListField(mongoengine.ReferenceField(Author))


def fill():
    Author.objects.delete()
    Book.objects.delete()
    author = Author(name="Ann").save()
    for title in "abc":
        Book(title=title, author=author, editors=[author]).save()


@refused(
    queryset=lambda books: books,
    length=len,
    next=next,
    count=lambda books: books.count(),
    first=lambda books: books.first(),
    iterate=lambda books: [book.title for book in books],
    update=lambda books: books.update(title="z"),
)
def with_an_unread_queryset(look):
    fill()
    books = Book.objects.order_by("title")
    look(books)
    return [book.title for book in books], len(books)


@shown(queryset=lambda books: books, length=len)
def with_a_read_queryset(look):
    fill()
    books = Book.objects.order_by("title")
    list(books)
    look(books)
    return [book.title for book in books]


def with_another_title(book):
    title, book.title = book.title, "other"
    name = book.author.name
    book.title = title
    return name


@unseen(with_another_title=with_another_title)
@refused(
    reference=lambda book: book.author.name,
    references=lambda book: [editor.name for editor in book.editors],
    reload=lambda book: book.reload().title,
    save=lambda book: book.save().title,
)
@shown(title=lambda book: book.title)
def with_a_changed_document(look):
    fill()
    book = Book.objects.get(title="a")
    book.title = "changed"
    look(book)
    book.save()
    return book.author.name, book.editors[0].name, sorted(Book.objects.scalar("title"))
