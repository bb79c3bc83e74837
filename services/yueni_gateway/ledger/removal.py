"""Removes stored content a piece at a time, which needs little room and holds up no other job."""

import sqlalchemy as sa

from yueni_gateway.ledger.room import even_if_full

_PIECE_BYTES = 2**20


def remove_content(database: sa.Engine, table: sa.Table, job_id: str) -> None:
    of_job = table.c.job_id == job_id
    sizes = sa.select(table.c.number, sa.func.length(table.c.content)).where(of_job)
    with database.connect() as connection:
        stored = connection.execute(sizes.order_by(table.c.number)).all()
    gathered = 0
    for number, size in stored:
        gathered += size
        if gathered >= _PIECE_BYTES or number == stored[-1].number:
            write_even_if_full(database, table.delete().where(of_job, table.c.number <= number))
            gathered = 0


def write_even_if_full(database: sa.Engine, statement: sa.Executable) -> None:
    even_if_full(database, lambda connection: connection.execute(statement))
