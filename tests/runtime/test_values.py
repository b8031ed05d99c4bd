"""What stands for a value: summaries, stored fields, and which values get them."""

import collections
import dataclasses
import importlib.util
import re
import sys
import time

import pytest

from harness import installed, without_addresses
from isolation import exclude, isolated, name_of, needs_guard, reason
from reprlint import _native, adapters, configure, register_summary, safe_repr


class Order:
    def __init__(self, **fields):
        vars(self).update(fields)

    def __repr__(self):
        raise ValueError


def fields_of(value, write=safe_repr):
    return re.fullmatch(rf"<\S+ \([^)]*\) ?(.*) at {id(value):#x}>", write(value))[1]


@isolated
def test_a_placeholder_has_the_type_the_reason_the_fields_and_the_address():
    configure(stored_fields=True)
    order = Order(id=7, total=2.5, note=None, tags=("a", "b"))
    assert safe_repr(order) == (
        f"<{name_of(Order)} (error, ValueError) id=7 total=2.5 note=None tags=('a', 'b') "
        f"at {id(order):#x}>"
    )


@isolated
def test_fields_are_bounded_and_run_no_code():
    class Slotted:
        __slots__ = ("rows", "unset")

        def __repr__(self):
            raise ValueError

    configure(stored_fields=True)
    slotted = Slotted()
    slotted.rows = [0] * 400
    assert fields_of(slotted) == "rows=list[400]"
    assert (
        fields_of(Order(parent=Order(), text="x" * 99)) == f"text='{'x' * 40}'... parent=Order(...)"
    )
    assert fields_of(Order(**{f"f{n}": n for n in range(99)})).count("=") == 8


@isolated
def test_by_default_no_host_gets_data_but_none_booleans_and_integer_keys():
    writers = safe_repr, _native.full_repr, adapters.tracer_repr, adapters.debugger_repr
    keys = Order(id=7, pk=8, customer_id=3, paid=False, note=None, total=48151623)
    data = Order(id="hunter2", code=48151623, row=("hunter2",))
    for write in writers:
        assert fields_of(keys, write) == "id=7 pk=8 customer_id=3 paid=False note=None"
        assert fields_of(data, write) == "id=str[7] code=int row=tuple[1]"
    configure(stored_fields=True)
    for write in writers:
        assert fields_of(data, write) == "id='hunter2' code=48151623 row=('hunter2',)"


@isolated
def test_secrets_are_never_shown():
    @dataclasses.dataclass
    class Account(Order):
        name: str
        answer: str = dataclasses.field(repr=False)
        __repr__ = Order.__repr__

    configure(stored_fields=True)
    names = ["password", "_api_key", "accessToken", "AWS_SECRET", "session_id", "pin", "dsn"]
    order = Order(author="Ada", url="db://ada:s3cret@host", headers={"Authorization": "s3cret"})
    vars(order).update(dict.fromkeys(names, "s3cret"))
    assert fields_of(order) == "author='Ada' url=str[20] headers=dict[1]"
    assert fields_of(Account("Ada", "s3cret")) == "name='Ada'"
    exclude(f"{name_of(Account)}  # [scan] RL401")
    assert fields_of(Account("Ada", "s3cret")) == "name='Ada'"
    exclude((Order, "over=len(headers)"))
    assert fields_of(order) == fields_of(Account("Ada", "s3cret")) == ""


@pytest.mark.heavy
@pytest.mark.parametrize("release", ["old", "new"])
def test_attrs_and_pydantic_fields_that_are_kept_out_of_the_repr(project, release):
    project.write(".reprlint-exclude", "main.*  # [scan] RL401")
    source = """
        import attrs, pydantic, pydantic.v1, reprlint
        @attrs.define
        class WithAttrs:
            name: str
            hidden: str = attrs.field(repr=False)
            masked: str = attrs.field(repr=lambda value: "***")
        class WithPydantic(pydantic.BaseModel):
            name: str
            hidden: str = pydantic.Field(repr=False)
        class WithFirst(pydantic.v1.BaseModel):
            name: str
            hidden: str = pydantic.v1.Field(repr=False)
        reprlint.configure(stored_fields=True)
        models = [cls(name="Ada", hidden="s3cret") for cls in (WithPydantic, WithFirst)]
        print(reprlint.safe_repr([WithAttrs("Ada", "s3cret", "s3cret"), *models]))
    """
    text = project.script(source, env={"PYTHONPATH": installed(f"values-{release}")}).stdout
    assert (text.count("(listed) name='Ada' at"), "s3cret" in text) == (3, False)


@pytest.mark.heavy
@pytest.mark.parametrize("release", ["old", "new"])
def test_attrs_and_pydantic_classes_are_bounded_as_dataclasses_are(project, release):
    source = """
        import attrs, dataclasses, pydantic, pydantic.v1, reprlint, tracemalloc
        def fields(): return {"__annotations__": {"name": str, "rows": list}}
        classes = [
            *(make(type("Day", (), fields())) for make in (dataclasses.dataclass, attrs.define)),
            *(type("Day", (each.BaseModel,), fields()) for each in (pydantic, pydantic.v1)),
        ]
        for cls in classes:
            small, large = cls(name="a", rows=[1.5]), cls(name="a", rows=[1.5] * 3_000_000)
            assert reprlint.safe_repr(small) == repr(small)
            tracemalloc.start()
            print(reprlint.safe_repr(large))
            assert tracemalloc.get_traced_memory()[1] < 1 << 20, cls
            tracemalloc.stop()
    """
    texts = project.script(source, env={"PYTHONPATH": installed(f"values-{release}")}).stdout
    assert texts.splitlines() == [f"Day(name='a', rows=[{'1.5, ' * 100}... 2999900 more])"] * 4


@isolated
def test_one_setting_gives_fields_to_objects_with_no_repr():
    class Plain: ...

    value, empty = Plain(), Plain()
    value.step = 3
    assert safe_repr(value) == repr(value)
    configure(object_fields=True)
    assert fields_of(value) == fields_of(value, _native.full_repr) == "step=int"
    assert safe_repr(empty) == repr(empty)
    configure(stored_fields=True)
    assert fields_of(value) == "step=3"


class Table:
    def __init__(self, rows):
        self.rows = rows

    def __repr__(self):
        return "Table" + "!" * self.rows * 5


@isolated
def test_a_registered_summary_stands_for_large_values():
    class Wide(Table): ...

    assert reason(Wide(5000)) is None
    register_summary(Table, lambda table: {"rows": table.rows}, size=lambda table: table.rows)
    assert safe_repr(Wide(2)) == repr(Wide(2))
    assert safe_repr(Wide(5000)).startswith(f"<{name_of(Wide)} (summary) rows=5000 at 0x")
    assert [reason(Wide(rows)) for rows in (500, 150, 500)] == ["summary", None, "summary"]
    assert _native.full_repr(Wide(5000)) == repr(Wide(5000))
    with pytest.raises(TypeError, match="cls must be a class, not Table"):
        register_summary(Table(1), vars)


@needs_guard
@pytest.mark.parametrize("facts", [lambda table: time.sleep(99), lambda table: 1 / 0, len, id])
@isolated
def test_a_summary_that_fails_gives_way_to_stored_fields(facts):
    register_summary(Table, facts, size=lambda table: table.rows)
    assert fields_of(Table(5000)) == "rows=int"


LIBRARY = """
    def step(): ...
    class Cheap:
        def __repr__(self):
            return "cheap"
    class Costly:
        def __init__(self, name):
            self.name = name
        def __repr__(self):
            return str(len([step() for _ in range(100)]))
    def inner(value): ...
    def transform(value):
        for _ in range(200):
            inner(value)
"""


def trace_of_library_calls(project, **variables):
    project.write("site-packages/tables.py", LIBRARY)
    source = """
        import tables
        def mine(value): ...
        for value in tables.Costly("orders"), tables.Cheap():
            tables.transform(value)
            for _ in range(200):
                mine(value)
    """
    variables["PYTHONPATH"] = project.path / "site-packages"
    return project.trace(project.write("main.py", source), "--ignore_c_function", env=variables)


@needs_guard
def test_a_costly_type_gives_way_in_libraries_only_and_the_same_way_each_time(project):
    trace = trace_of_library_calls(project)
    inner = trace.values("inner")
    assert sum("(summary) name=str[6] at" in text for text in inner) == 200
    assert inner.count("cheap") == trace.values("mine").count("100") == 200
    assert trace.stderr == ""
    again = trace_of_library_calls(project).values("inner")
    assert list(map(without_addresses, again)) == list(map(without_addresses, inner))


@needs_guard
def test_inside_libraries_text_is_shorter_and_a_containers_items_share_one_budget(project):
    project.write("site-packages/tables.py", LIBRARY)
    source = """
        import tables
        class Modest:
            def __repr__(self): return str(len([tables.step() for _ in range(5)]))
        def mine(value): tables.inner(value)
        mine("x" * 500)
        mine([Modest()] * 50)
    """
    env = {"PYTHONPATH": project.path / "site-packages"}
    trace = project.trace(project.write("main.py", source), "--ignore_c_function", env=env)
    mine, inner = (
        [call["func_args"]["value"] for call in trace.calls(f)] for f in ("mine", "inner")
    )
    assert mine == [repr("x" * 500), repr([5] * 50)]
    assert inner[0] == f"'{'x' * 200}'... 300 more"
    assert re.fullmatch(r"\[(5, )+\.\.\. \d+ more\]", inner[1])


@needs_guard
def test_one_setting_trades_speed_for_detail(project):
    trace = trace_of_library_calls(project, REPRLINT_LIBRARY_CALLS="200")
    assert trace.values("inner").count("100") == 200


class Row:
    cached = None

    def __repr__(self):
        return self.cached or self.load()

    def load(self):
        time.sleep(0)


class CarefulRow(Row):
    def load(self):
        try:
            time.sleep(0)
        finally:
            self.released.append(1)


@needs_guard
@isolated
def test_an_entry_steps_aside_where_the_guard_does_better():
    exclude((Row, "unless-guarded"))
    loaded, careful = Row(), CarefulRow()
    loaded.cached, careful.released = "loaded", []
    assert [reason(row) for row in (loaded, Row(), careful)] == [None, "barrier", "barrier"]
    assert careful.released == []
    configure(list_only=True)
    assert reason(loaded) == "listed"


@pytest.mark.heavy
def test_a_training_loops_loss_is_always_shown(project):
    source = """
        import torch, viztracer
        def log(loss): ...
        model = torch.nn.Linear(20, 1)
        viztracer.get_tracer().clear()
        for _ in range(64):
            log(model(torch.randn(320, 20)).mean())
    """
    trace = project.trace(project.write("main.py", source), "--ignore_c_function")
    losses = [call["func_args"]["loss"] for call in trace.calls("log")]
    assert [text.startswith("tensor(") for text in losses] == [True] * 64
    inputs = {
        call["func_args"]["input"].partition(" at ")[0] for call in trace.calls("Linear.forward")
    }
    assert inputs == {"<torch.Tensor (summary) shape=(320, 20) dtype=float32 device=cpu"}


@pytest.mark.heavy
def test_rows_are_shown_if_loaded_and_summarised_if_not(project):
    source = """
        import django, reprlint
        from django.conf import settings
        database = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
        settings.configure(DEBUG=True, DATABASES={"default": database})
        django.setup()
        from django.db import connection, models, reset_queries
        class Customer(models.Model):
            name = models.CharField(max_length=9)
            class Meta: app_label = "shop"
            def __str__(self): return self.name
        class Order(models.Model):
            customer = models.ForeignKey(Customer, on_delete=models.CASCADE)
            class Meta: app_label = "shop"
            def __str__(self): return f"for {self.customer.name}"
        with connection.schema_editor() as editor:
            editor.create_model(Customer)
            editor.create_model(Order)
        Order.objects.create(customer=Customer.objects.create(name="north"))
        fetched = Customer.objects.all()
        list(fetched)
        values = Order.objects.select_related("customer").get(), fetched, Order.objects.get()
        reset_queries()
        for value in *values, Order.objects.all():
            print(reprlint.safe_repr(value).partition(" at 0x")[0])
        print(len(connection.queries))
    """
    script = project.write("main.py", source)
    django = importlib.util.find_spec("django").submodule_search_locations[0]
    project.reprlint(script, django, "--python", sys.executable, "-o", ".reprlint-exclude")
    assert "main.Order  unless-guarded" in (project.path / ".reprlint-exclude").read_text()
    joined, fetched, lazy, unfetched, queries = project.python(script).stdout.splitlines()
    assert (joined, fetched) == ("<Order: for north>", "<QuerySet [<Customer: north>]>")
    assert lazy.startswith("<__main__.Order (barrier, runs a query) pk=1 id=1 customer_id=1")
    assert unfetched.endswith("QuerySet (barrier, runs a query) model=Order")
    assert queries == "0"


@pytest.mark.heavy
def test_a_sqlalchemy_rows_summary_is_its_key_unless_that_is_a_secret(project):
    source = """
        import sqlalchemy, reprlint
        from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column
        class Base(DeclarativeBase): ...
        class Book(Base):
            __tablename__ = "book"
            id: Mapped[int] = mapped_column(primary_key=True)
            def __repr__(self): return f"Book({self.id})"
        class Login(Base):
            __tablename__ = "login"
            token: Mapped[str] = mapped_column(primary_key=True)
            def __repr__(self): return f"Login({len(self.token)})"
        engine = sqlalchemy.create_engine("sqlite://")
        Base.metadata.create_all(engine)
        with Session(engine) as session:
            session.add_all(rows := [Book(id=7), Login(token="s3cret")])
            session.commit()
            reprlint.configure(stored_fields=True)
            print(reprlint.safe_repr(rows))
    """
    text = project.script(source).stdout
    assert "Book (barrier, runs a query) identity=(7,)" in text
    assert "s3cret" not in text


@isolated
def test_the_items_of_tuples_and_the_length_of_containers_are_facts():
    class Token(collections.namedtuple("Token", "kind password")):
        __repr__ = Order.__repr__

    assert fields_of(Token("name", "s3cret")) == "len=2 kind=str[4]"
    configure(stored_fields=True)
    assert fields_of(Token("name", "s3cret")) == "len=2 kind='name'"
    assert (
        fields_of(Order(token_kind=Token("name", "s3cret"), last=Token(1, "s3cret")))
        == "last=Token[2]"
    )
