"""The finished parts of a training, and its progress."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("progress", sa.JSON))
    job = sa.ForeignKey("jobs.id", ondelete="CASCADE")
    op.create_table(
        "parts",
        sa.Column("job_id", sa.String(32), job, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
