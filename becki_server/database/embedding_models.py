"""The endpoints' embedding models that have been used here. They hold nothing of any vault."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Column, LargeBinary, Table, Text, func, insert, select

from becki_server.database.schema import metadata
from becki_server.database.transactions import Database

embedding_models = Table(
    "embedding_models",
    metadata,
    Column("name", Text, primary_key=True),
    Column("label", Text, nullable=False),
    # Its vector for a fixed sentence.
    Column("witness", LargeBinary, nullable=False),
)

_Vector = NDArray[np.float32]


def identify_model(
    database: Database, label: str, is_same: Callable[[_Vector], bool], witness: _Vector
) -> str:
    """The name that its vectors are stored under. Two models may go by one label."""
    with database.service() as connection:
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(label))))
        known = connection.execute(
            select(embedding_models).where(embedding_models.c.label == label).order_by("name")
        ).all()
        for model in known:
            if is_same(np.frombuffer(model.witness, "<f4")):
                return str(model.name)
        name = f"{label}-{len(known) + 1}"
        packed = witness.astype("<f4").tobytes()
        connection.execute(insert(embedding_models).values(name=name, label=label, witness=packed))
        return name
