"""Formats a few hundred small, harmless values, and prints each whose text is not `repr()`'s."""

import django
from django.conf import settings

import reprlint

settings.configure(INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes"])
django.setup()

# For each import, expressions that are separated by semicolons or newlines.
VALUES = {
    "import argparse, ast, asyncio, array, bisect, calendar, codecs, collections as c": """
        argparse.Namespace(a=1); argparse.ArgumentParser("a"); ast.parse("a"); asyncio.Lock()
        asyncio.Event(); asyncio.Queue(); asyncio.Semaphore(); array.array("i", [1])
        calendar.Calendar(); codecs.lookup("utf-8"); c.Counter("aab"); c.OrderedDict(a=1)
        c.defaultdict(list); c.deque([1], 2); c.ChainMap({}, {1: 2}); c.UserDict(a=1)
        c.UserList([1]); c.UserString("a"); c.namedtuple("Point", "x y")(1, 2)
    """,
    "import concurrent.futures as f, configparser, contextvars, csv, ctypes, dataclasses as d": """
        f.Future(); f.ThreadPoolExecutor(); configparser.ConfigParser()["DEFAULT"]
        contextvars.ContextVar("a"); csv.excel(); ctypes.c_int(1); d.make_dataclass("Row", "x")(1)
        d.field(default=1); d.MISSING
    """,
    "import datetime as t, decimal, email.message, email.headerregistry as h, enum, fractions": """
        t.date(2020, 1, 2); t.datetime(2020, 1, 2, tzinfo=t.UTC); t.time(1); t.timedelta(1); t.UTC
        decimal.Decimal("1.5"); decimal.getcontext(); email.message.EmailMessage()
        h.Address("Ada", "ada", "example.org"); enum.Enum("Side", "left")(1)
        enum.Flag("Bits", "a b")(3); enum.IntEnum("Level", "low"); fractions.Fraction(1, 3)
    """,
    "import functools, hashlib, http, http.cookies as k, http.cookiejar as j, inspect, io": """
        functools.partial(max, 1); functools.cache(max); hashlib.md5(); http.HTTPStatus.OK
        http.HTTPMethod.GET; k.SimpleCookie("a=b"); k.SimpleCookie("a=b")["a"]; j.CookieJar()
        inspect.signature(inspect.signature); inspect.Parameter("a", 1); io.StringIO(); io.BytesIO()
        inspect.signature(lambda a: 0).bind(1); inspect.currentframe().f_code
    """,
    "import ipaddress as ip, itertools, json, logging, operator, os, pathlib, queue, random": """
        ip.ip_address("10.0.0.1"); ip.ip_network("10.0.0.0/8"); ip.ip_interface("::1/64")
        itertools.count(); json.JSONDecodeError("a", "b", 0); json.JSONEncoder()
        logging.getLogger("a"); logging.root; logging.StreamHandler(); logging.makeLogRecord({})
        operator.itemgetter(1); os.stat("."); os.terminal_size((1, 2)); pathlib.Path("a/b")
        pathlib.PureWindowsPath("c:/a"); pathlib.Path("a").parents; queue.Queue(); random.Random()
    """,
    "import re, signal, socket, sqlite3, statistics, string, struct, subprocess, sys, tarfile": """
        re.compile("a+"); re.match("a", "a"); re.I | re.M; signal.SIGINT; socket.AF_INET
        socket.socket(); sqlite3.connect(":memory:"); statistics.NormalDist(); string.Template("a")
        struct.Struct("i"); subprocess.CompletedProcess(["a"], 0); sys; sys.version_info; sys.flags
        sys.stdout; sys.implementation; subprocess.CalledProcessError(1, "a"); tarfile.TarInfo("a")
    """,
    "import threading as t, time, traceback, types, typing as y, unittest.mock as m, uuid": """
        t.current_thread(); t.Thread(); t.Lock(); t.RLock(); t.Event(); t.Condition(); t.Barrier(2)
        t.Semaphore(); time.gmtime(0); traceback.FrameSummary("a", 1, "b"); list[int]; int | None
        types.SimpleNamespace(a=1); types.MappingProxyType({1: 2}); y.Optional[int]; y.Any
        y.Callable[[int], str]; y.TypeVar("T"); y.Literal["a"]; y.Annotated[int, 1]
        y.NewType("Id", int); m.Mock(name="a"); m.MagicMock(); m.call(1, a=2); m.sentinel.a; m.ANY
        uuid.UUID(int=1)
    """,
    "import urllib.parse as u, urllib.request, weakref, xml.dom.minidom as dom, zipfile": """
        u.urlsplit("https://example.org/a?b=1"); urllib.request.Request("https://example.org")
        weakref.ref(int); weakref.WeakSet(); weakref.WeakValueDictionary(); zipfile.ZipInfo("a")
        dom.parseString("<a>b</a>").firstChild; dom.parseString("<a>b</a>").firstChild.firstChild
    """,
    "import numpy as np": """
        np.eye(2); np.float32(1); np.dtype("i4"); np.array(["a"]); np.datetime64("2020"); np.add
        np.ma.array([1, 2], mask=[0, 1]); np.random.default_rng(); np.poly1d([1, 2]); np.finfo("f")
        np.polynomial.Polynomial([1, 2]); np.rec.array([(1, 2.0)]); np.True_; np.arange(3) * 1j
    """,
    "import pandas as pd": """
        pd.DataFrame({"a": [1, 2]}); pd.Series([1.5]); pd.Index(["a"]); pd.RangeIndex(3); pd.NA
        pd.Timestamp("2020"); pd.Timedelta(1); pd.Period("2020"); pd.Interval(0, 1); pd.NaT
        pd.Categorical(["a"]); pd.MultiIndex.from_tuples([(1, 2)]); pd.date_range("2020", periods=2)
        pd.offsets.MonthEnd(); pd.Grouper(key="a"); pd.Series([1]).rolling(1); pd.Int64Dtype()
        pd.Series([1]).groupby([1]); pd.array([1, None])
    """,
    "import torch; from torch import nn": """
        torch.ones(2, 2); torch.device("cpu"); torch.float32; torch.Size([1]); nn.Linear(1, 2)
        nn.Conv2d(1, 2, 3); nn.Sequential(nn.ReLU(), nn.Dropout()); nn.ModuleList([nn.Tanh()] * 3)
        nn.LSTM(1, 2); nn.LayerNorm(2); nn.Embedding(2, 2); nn.Parameter(torch.ones(1))
        torch.optim.SGD([torch.ones(1)]); torch.distributions.Normal(0, 1); torch.ones(2).max(0)
        torch.ops.aten.add; torch.ops.aten.add.Tensor; torch.finfo(); torch.UntypedStorage(0)
        torch.utils.data.TensorDataset(torch.ones(1))
    """,
    "import sympy as s; from sympy.abc import x": """
        x; (x + 1) ** 2; s.Rational(1, 2); s.pi; s.Eq(x, 1); s.Matrix([[x]]); s.Interval(0, 1)
        s.Poly(x**2); s.Derivative(s.sin(x), x); s.Function("f"); s.Piecewise((1, x > 0)); s.ZZ
    """,
    "import sqlalchemy as sa, sqlalchemy.orm as orm": """
        sa.make_url("postgresql://ada@db/shop?a=b"); sa.create_engine("sqlite://"); sa.MetaData()
        sa.Table("t", sa.MetaData(), sa.Column("a", sa.Integer)); sa.Column("a", sa.String(5))
        sa.Numeric(5, 2); sa.Enum("a", name="e"); sa.ForeignKey("t.a"); sa.column("a") > 1
        sa.select(1); sa.text("a"); sa.func.now(); sa.bindparam("a", 1); sa.Index("i")
        sa.create_engine("sqlite://").connect().execute(sa.text("select 1")).one()
        orm.Session(); orm.sessionmaker(); sa.UniqueConstraint("a")
    """,
    "from django import forms, http, template, test, urls; from django.db import models as m": """
        http.HttpResponse("a"); http.HttpResponseRedirect("/a"); http.JsonResponse({}); forms.Form()
        http.QueryDict("a=1"); test.RequestFactory().get("/a?b=1"); urls.path("a", print)
        m.Q(a=1) | m.Q(b=2); m.F("a") + 1; m.Count("a"); m.Value(1); m.CharField(); m.F("a").desc()
        m.Index(fields=["a"]); forms.CharField(); forms.Media(js=["a"]); template.Context({"a": 1})
        template.Engine().from_string("{{ a }}"); forms.ValidationError("a"); settings
        test.RequestFactory().get("/").headers; urls.ResolverMatch(print, (), {})
    """,
    "from django.contrib.auth import models as m; from django.apps import apps": """
        m.User(username="ada"); m.Group(name="a"); m.AnonymousUser(); m.User._meta; m.User.objects
        m.User._meta.get_field("groups"); apps.get_app_config("auth")
    """,
    "import flask, jinja2, click, werkzeug.datastructures as d, werkzeug.routing as r": """
        flask.Flask("a"); flask.Blueprint("a", "a"); flask.Response("a"); flask.Flask("a").url_map
        flask.Request.from_values("/a?b=1"); flask.g; flask.request; jinja2.Template("a")
        jinja2.Undefined(); jinja2.Environment().parse("{{ a }}"); jinja2.filters.escape("<")
        click.Command("a"); click.Option(["-a"]); click.Choice("ab"); click.IntRange(0, 1)
        d.MultiDict({"a": 1}); d.Headers({"a": "b"}); d.FileStorage(); d.MIMEAccept([("a/b", 1)])
        d.ImmutableList([1]); d.HeaderSet("a"); r.Rule("/a")
    """,
    "import attrs, pydantic as p; from packaging import markers, requirements as r, version": """
        attrs.make_class("Row", ["a"])(1); attrs.fields(attrs.make_class("Row", ["a"])).a
        p.create_model("Row", a=int)(a=1); p.Field(1, gt=0); p.SecretStr("a"); p.TypeAdapter(int)
        p.AnyUrl("https://example.org"); version.Version("1.2"); r.Requirement("a>=1")
        r.Requirement("a>=1").specifier; markers.Marker("os_name == 'a'")
    """,
    "import networkx as nx, scipy.sparse, scipy.stats, xarray as xr, dask, dask.array": """
        nx.path_graph(2); nx.path_graph(2).nodes; nx.path_graph(2).edges; nx.path_graph(2).adj
        nx.path_graph(2).degree; scipy.sparse.csr_array([[1]]); scipy.stats.norm()
        scipy.stats.describe([1, 2]); xr.DataArray([1]); xr.Dataset({"a": ("x", [1])})
        dask.array.ones(2); dask.delayed(max)(1, 2)
    """,
    "from matplotlib import colors, figure, patches, text, transforms; from PIL import Image": """
        figure.Figure(); figure.Figure().add_subplot(); patches.Circle((0, 0)); text.Text(0, 0, "a")
        transforms.Bbox.unit(); colors.Normalize(); Image.new("L", (1, 1))
    """,
    "from sklearn import linear_model, model_selection, pipeline, preprocessing as p": """
        linear_model.Ridge(2); p.StandardScaler(); pipeline.make_pipeline(p.Normalizer())
        model_selection.KFold()
    """,
    "import dateutil.relativedelta as r, dateutil.tz, rich.console, rich.text, yaml": """
        r.relativedelta(days=1); r.MO; dateutil.tz.tzutc(); rich.console.Console()
        rich.style.Style(bold=True); rich.text.Text("a"); yaml.compose("a: 1")
    """,
}

count = 0
for imports, lines in VALUES.items():
    names = {"__name__": "__main__", "settings": settings}
    exec(imports, names)
    for source in filter(str.strip, lines.replace("\n", ";").split(";")):
        value = eval(source.strip(), names)
        text = reprlint.safe_repr(value)
        count += 1
        if text != repr(value):
            print(source.strip(), text, sep=": ")
print(count, "values")
