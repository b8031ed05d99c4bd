"""Lazy values of real ORMs. Once they are made, any query ends the process."""

import sqlalchemy as sa
from django.db import connection, models
from panes import set_up_django
from sqlalchemy import orm
from values import die


class Base(orm.MappedAsDataclass, orm.DeclarativeBase):
    pass


class Order(Base):
    __tablename__ = "orders"
    id: orm.Mapped[int] = orm.mapped_column(primary_key=True)
    owner: orm.Mapped[int] = orm.mapped_column(sa.ForeignKey("customers.id"), init=False)


class CustomerWithManyOrders(Base):
    __tablename__ = "customers"
    id: orm.Mapped[int] = orm.mapped_column(primary_key=True)
    orders: orm.Mapped[list[Order]] = orm.relationship(default_factory=list)


set_up_django()


class Book(models.Model):
    title = models.TextField()

    class Meta:
        app_label = "shop"

    def __str__(self):
        return self.title


def loaded_book():
    with connection.schema_editor() as editor:
        editor.create_model(Book)
    Book.objects.create(title="Emma")
    return Book.objects.get()


def lazy_values():
    """An expired row, alone and in a list, a query set, and a row with a deferred field."""
    engine = sa.create_engine("sqlite://")
    Base.metadata.create_all(engine)
    session = orm.Session(engine)
    customer = CustomerWithManyOrders(1, [Order(1)])
    session.add(customer)
    session.commit()
    sa.event.listen(engine, "before_cursor_execute", lambda *_: die(94))
    _sessions.append(session)

    book = Book.objects.defer("title").get(pk=loaded_book().pk)
    connection.connection.set_trace_callback(lambda _: die(95))
    return [customer, [customer], Book.objects.all(), book]


_sessions = []  # a row whose session has gone cannot run a query
