"""Jobs, chunks, results, trained systems and the coordinator's lease."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "jobs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("state", sa.String(16), nullable=False, index=True),
        sa.Column("task", sa.String(32), nullable=False),
        sa.Column("system", sa.Text, nullable=False),
        sa.Column("filename", sa.Text, nullable=False),
        sa.Column("format_version", sa.Integer, nullable=False),
        sa.Column("header", sa.LargeBinary, nullable=False),
        sa.Column("pinned", sa.JSON, nullable=False),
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
    )
    for name in ("chunks", "results"):
        job = sa.ForeignKey("jobs.id", ondelete="CASCADE")
        op.create_table(
            name,
            sa.Column("job_id", sa.String(32), job, primary_key=True),
            sa.Column("number", sa.Integer, primary_key=True),
            sa.Column("content", sa.LargeBinary, nullable=False),
        )
    op.create_table(
        "system_files",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "systems",
        sa.Column("name", sa.String(100), primary_key=True),
        sa.Column("digest", sa.String(64), sa.ForeignKey("system_files.digest"), nullable=False),
    )
    leases = op.create_table(
        "leases",
        sa.Column("name", sa.String(32), primary_key=True),
        sa.Column("holder", sa.String(32), nullable=False),
        sa.Column("expires", sa.Double, nullable=False),
    )
    op.bulk_insert(leases, [{"name": "coordinator", "holder": "", "expires": 0}])
