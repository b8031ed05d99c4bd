from sqlalchemy import Column, ForeignKey, Table
from sqlalchemy.orm import DeclarativeBase, Mapped, MappedAsDataclass, mapped_column, relationship


class Base(MappedAsDataclass, DeclarativeBase, eq=False, repr=False):
    pass


listed = Table(
    "listed",
    Base.metadata,
    Column("s", ForeignKey("song.id")),
    Column("p", ForeignKey("playlist.id")),
)


class Song(Base):
    __tablename__ = "song"
    id: Mapped[int] = mapped_column(primary_key=True)
    playlists: Mapped[list["Playlist"]] = relationship(
        secondary=listed, back_populates="songs", init=False
    )


class Playlist(Base):
    __tablename__ = "playlist"
    id: Mapped[int] = mapped_column(primary_key=True)
    songs: Mapped[list[Song]] = relationship(
        secondary=listed, back_populates="playlists", init=False
    )
