"""The lease that makes one gateway's coordinator the active one.

Clocks that disagree can let two hold it for a while. That wastes work but loses none, since each
result is written once.
"""

import time
import uuid

import sqlalchemy as sa

from yueni_gateway.ledger.tables import leases

_SECONDS = 10


class Lease:
    def __init__(self, database: sa.Engine) -> None:
        self._database = database
        self._holder = uuid.uuid4().hex
        self._expires = 0.0

    def hold(self) -> bool:
        """Take or renew the lease, if no other gateway has it."""
        now = time.time()
        if self._expires - now > _SECONDS * 2 / 3:
            return True
        free = (leases.c.holder == self._holder) | (leases.c.expires < now)
        take = leases.update().where(free).values(holder=self._holder, expires=now + _SECONDS)
        with self._database.begin() as connection:
            held = connection.execute(take).rowcount == 1
        self._expires = now + _SECONDS if held else 0.0
        return held

    def release(self) -> None:
        with self._database.begin() as connection:
            connection.execute(
                leases.update().where(leases.c.holder == self._holder).values(expires=0)
            )
