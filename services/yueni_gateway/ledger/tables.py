"""The schema. Change it only together with a new migration."""

import sqlalchemy as sa

metadata = sa.MetaData()

jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("state", sa.String(16), nullable=False, index=True),
    sa.Column("task", sa.String(32), nullable=False),
    sa.Column("system", sa.Text, nullable=False),
    sa.Column("filename", sa.Text, nullable=False),
    # The version of the JSON in its header, rows and results.
    sa.Column("format_version", sa.Integer, nullable=False),
    sa.Column("header", sa.LargeBinary, nullable=False),
    # The digest, at submission, of each trained system that it names.
    sa.Column("pinned", sa.JSON, nullable=False),
    # For a training: the name that its system will take.
    sa.Column("name", sa.Text),
    sa.Column("total", sa.BigInteger, nullable=False),
    sa.Column("done", sa.BigInteger, nullable=False),
    sa.Column("errors", sa.BigInteger, nullable=False),
    sa.Column("created", sa.Double, nullable=False),
    sa.Column("finished", sa.Double),
    sa.Column("waiting_for", sa.Text),
    sa.Column("error", sa.JSON),
    sa.Column("idempotency_key", sa.String(255), unique=True),
    sa.Column("fingerprint", sa.String(64)),
    sa.Column("progress", sa.JSON),
)
UNFINISHED = jobs.c.state.in_(("queued", "running"))


def _by_chunk(name: str) -> sa.Table:
    return sa.Table(
        name,
        metadata,
        sa.Column("job_id", sa.ForeignKey(jobs.c.id, ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )


chunks = _by_chunk("chunks")
results = _by_chunk("results")
# What a training has read so far. It is removed when the training ends.
parts = _by_chunk("parts")

system_files = sa.Table(
    "system_files",
    metadata,
    sa.Column("digest", sa.String(64), primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
)

systems = sa.Table(
    "systems",
    metadata,
    sa.Column("name", sa.String(100), primary_key=True),
    sa.Column("digest", sa.ForeignKey(system_files.c.digest), nullable=False),
)

leases = sa.Table(
    "leases",
    metadata,
    sa.Column("name", sa.String(32), primary_key=True),
    sa.Column("holder", sa.String(32), nullable=False),
    sa.Column("expires", sa.Double, nullable=False),
)
