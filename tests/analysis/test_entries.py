"""The scan writes the narrowest entry that is safe."""

from findings import entries


def listed(project, source):
    project.write("m.py", source)
    project.reprlint("m.py", "-o", "list")
    return entries(project.path / "list")


def test_a_recursion_before_init_names_the_fields_that_end_it(project):
    assert listed(
        project,
        """
        class A:
            def __getattr__(self, name):
                return self._first.get(name) or self._second.get(name)
            def __repr__(self):
                return self.title
        """,
    ) == {"m.A on=getattr unless-set=_first,_second", "m.A unless-set=_first,_second"}


def test_a_lookup_is_listed_until_every_field_that_it_needs_is_set(project):
    fields = [f"_f{number}" for number in range(12)]
    assert listed(
        project,
        f"""
        class Base:
            def __init__(self): self._rows, self._safe = {{}}, {{}}
            def __getattr__(self, name):
                if name == "_safe": raise AttributeError(name)
                return self._rows.get(name) or self._safe.get(name)
        class Chained(Base):
            def __init__(self): super().__init__(); self._more = {{}}
            def __getattr__(self, name):
                return self._more.get(name) or super().__getattr__(name)
        class Wide:
            def __init__(self): self.{" = self.".join(fields)} = {{}}
            def __getattr__(self, name): return self.{".get(name) or self.".join(fields)}.get(name)
        class Always:
            def __init__(self): self._rows = {{}}
            def __getattr__(self, name): return self._rows.get(name) or getattr(self, name)
        """,
    ) == {
        "m.Base on=getattr exact unless-set=_rows",
        "m.Chained on=getattr unless-set=_more,_rows,_safe",
        f"m.Wide on=getattr unless-set={','.join(fields)}",
        "m.Always on=getattr",
    }


def test_a_recursion_that_no_field_ends_is_always_listed(project):
    assert listed(project, "class A:\n  def __repr__(self): return str(self)") == {"m.A"}


def test_a_size_is_measured_on_the_field_that_is_visited(project):
    assert listed(
        project,
        """
        class Field:
            def __repr__(self):
                return " ".join(self._rows) + " ".join(self._notes)
        class Nested:
            def __repr__(self):
                return " ".join(self.table.rows.values())
        class Sized:
            def __len__(self):
                return self._count
            def __repr__(self):
                return " ".join(str(i) for i in range(len(self)))
        """,
    ) == {
        "m.Field over=len(_rows)",
        "m.Field over=len(_notes)",
        "m.Nested over=len(table.rows)",
        "m.Sized over=len",
    }


def test_an_entry_covers_subclasses_only_if_all_are_affected(project):
    assert listed(
        project,
        """
        class Whole:
            def __repr__(self): return str(self)
        class Covered(Whole): pass

        class Partly:
            def __repr__(self): return str(self)
        class Affected(Partly): pass
        class Cured(Partly):
            def __str__(self): return "fine"
        """,
    ) == {"m.Whole", "m.Partly exact", "m.Affected"}


def test_a_size_is_measured_inside_what_is_shown(project):
    assert listed(
        project,
        """
        class Table:
            raw: bytes
            def __repr__(self): return repr(self.raw)
        class Sheet:
            table: Table
            def __repr__(self): return f"<{self.table}>"
        """,
    ) == {"m.Table over=len(raw)", "m.Sheet over=len(table.raw)"}


def test_the_entry_for_an_effect_steps_aside_for_the_guard(project):
    assert listed(
        project,
        """
        import threading
        class Reads:
            def __repr__(self): return open(self.path).read()
        class Waits:
            def __init__(self): self.lock = threading.Lock()
            def __repr__(self):
                with self.lock: return ""
        class Counts:
            def __init__(self): self.n = 0
            def __repr__(self):
                self.n += 1
                return ""
        class AlsoGrows:
            def __repr__(self): return open(self.path).read() + " ".join(self.rows)
        """,
    ) == {
        "m.Reads unless-guarded",
        "m.Waits unless-guarded",
        "m.Counts unless-guarded",
        "m.AlsoGrows unless-guarded",
        "m.AlsoGrows over=len(rows)",
    }


def test_an_effect_of_str_alone_hides_nothing(project):
    source = "class A:\n  def __str__(self): return open(self.path).read()\n"
    source += "class B:\n  def __repr__(self): return open(self.path).read()\n"
    assert listed(project, source) == {"m.B unless-guarded"}
