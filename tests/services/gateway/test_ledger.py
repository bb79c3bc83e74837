import time

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.cluster import write_pairs
from yueni.contracts.jobs import JobOptions
from yueni.engine import Engine
from yueni.tasks import find_task
from yueni.verdicts import Problem, Unjudged
from yueni_gateway.ledger.database import open_database
from yueni_gateway.ledger.jobs import JobLedger, Submission
from yueni_gateway.ledger.lease import Lease
from yueni_gateway.ledger.tables import metadata
from yueni_gateway.settings import GatewaySettings


@pytest.fixture
def database(tmp_path):
    database = open_database(GatewaySettings(data_dir=tmp_path, database_url=None))
    yield database
    database.dispose()


def add_job(ledger, folder, pairs):
    path = write_pairs(folder / "pairs.jsonl", ["a"] * pairs)
    upload = find_task("judge").read(Engine(), path, path.name, JobOptions(system="neural"))
    status = ledger.add(Submission("judge", "neural", path.name, None, None, ""), upload, {})
    return ledger.open(status.id)


def errors(rows, code):
    return [Unjudged(id=row.id, error=Problem(code=code, message="")) for row in rows]


def test_the_migrations_make_the_declared_schema(database):
    with database.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_first_result_of_a_chunk_wins(database, tmp_path):
    ledger = JobLedger(database)
    job = add_job(ledger, tmp_path, 1000)
    rows = ledger.rows(job, 0)
    for code in ("first", "second"):
        ledger.record(job.id, 0, errors(rows, code))
    assert ledger.status(job.id).done == len(rows)
    assert next(ledger.outcomes(job))[1].error.code == "first"
    assert 0 not in ledger.pending_chunks(job.id)


def test_retention_is_opt_in_and_spares_unfinished_jobs(database, tmp_path):
    ledger = JobLedger(database)
    finished, unfinished = (add_job(ledger, tmp_path, 1) for _ in range(2))
    ledger.cancel(finished.id)
    time.sleep(0.01)
    ledger.tidy(retention_days=None)
    assert len(ledger.statuses()) == 2
    ledger.tidy(retention_days=1e-9)
    assert [status.id for status in ledger.statuses()] == [unfinished.id]


def test_only_its_owner_can_read_the_ledger_in_a_folder_that_others_can(database, tmp_path):
    def modes():
        return {(tmp_path / f"ledger.sqlite{end}").stat().st_mode & 0o777 for end in ("", "-wal")}

    assert modes() == {0o600}
    (tmp_path / "ledger.sqlite").chmod(0o644)
    open_database(GatewaySettings(data_dir=tmp_path, database_url=None)).dispose()
    assert modes() == {0o600}


def test_one_coordinator_holds_the_lease(database):
    first, second = Lease(database), Lease(database)
    assert first.hold() and not second.hold()
    first.release()
    assert second.hold()


def test_a_backup_opens_whole_and_overwrites_nothing(database, tmp_path, yueni):
    job = add_job(JobLedger(database), tmp_path, 3)
    restored = GatewaySettings(data_dir=tmp_path / "restored", database_url=None)
    restored.data_dir.mkdir()
    runs = [yueni("backup", restored.ledger_file, YUENI_DATA_DIR=str(tmp_path)) for _ in range(2)]
    assert [run.returncode for run in runs] == [0, 2]
    assert len(JobLedger(open_database(restored)).rows(job, 0)) == 3
