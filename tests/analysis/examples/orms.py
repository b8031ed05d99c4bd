"""Queries through object-relational mappers, which need not be installed."""

import sqlalchemy
from django.apps import apps
from django.conf import settings
from django.db import models
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import orm


class Site(models.Model):
    name = models.CharField(max_length=9)

    def __str__(self):
        return self.name


class FallsBack(models.Model):  # RL401
    name = models.CharField(max_length=9, blank=True)
    site = models.ForeignKey(Site, on_delete=models.CASCADE)

    def __str__(self):
        return self.name or self.site.name


class CountsMany(models.Model):  # RL401
    sites = models.ManyToManyField(Site)

    def __str__(self):
        return str(self.sites.filter(name="x").count())


class CountsTheFarEnd(models.Model):  # RL401
    def __str__(self):
        return ", ".join(page.title for page in self.page_set.all()[:3])


class OnlyBuildsAQuery(models.Model):
    def __str__(self):
        return str(self.page_set.filter(title="x").model)


class AsksAManager:  # RL401
    def __repr__(self):
        return str(Site.objects.get(pk=self.key))


class ShowsAQuerySet:  # RL401
    def __init__(self, rows: models.QuerySet):
        self.rows = rows

    def __repr__(self):
        return f"<{self.rows}>"


class AsksTheSettings:  # RL101 RL104
    def __init__(self):
        self.config = {}

    def __getattr__(self, name):
        if hasattr(settings, name):
            return getattr(settings, name)
        return self.config[name]


class Base(orm.DeclarativeBase):
    pass


class LoadsLazily(Base):  # RL401
    owner = orm.relationship("Owner")

    def __repr__(self):
        return self.owner.name


class LoadsWithItsRow(Base):
    owner = orm.relationship("Owner", lazy="joined")

    def __repr__(self):
        return self.owner.name


class IsJoinedByAFlag(Base):
    owner = orm.relationship("Owner", lazy=False)

    def __repr__(self):
        return self.owner.name


def now():
    return 0


class HasAComputedDefault(Base):
    created: orm.Mapped[int] = orm.mapped_column(default=now)

    def __repr__(self):
        return f"<made {self.created}>"


class Repository:  # RL401
    def __init__(self, session: orm.Session):
        self.session = session

    def __repr__(self):
        return str(self.session.query(LoadsLazily).filter_by(id=1).count())


class ShowsTheStatement(Repository):
    def __repr__(self):
        return str(self.session.query(LoadsLazily).filter_by(id=1))


class UntypedSession:  # RL401
    def __repr__(self):
        return str(self.db.query(sqlalchemy.literal(1)).first())


db = SQLAlchemy()


class Post(db.Model):  # RL401
    author = db.relationship("Author")

    def __repr__(self):
        return self.author.name


class CountsPosts:  # RL401
    def __repr__(self):
        return str(Post.query.count())


class OnSite(models.Model):
    site = models.ForeignKey(Site, on_delete=models.CASCADE)


class InheritsARelationByName(apps.get_model("shop.OnSite")):  # RL401
    def __repr__(self):
        return self.site.name
