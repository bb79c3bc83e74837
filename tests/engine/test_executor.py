from contextlib import contextmanager

from yueni.engine.executor import RememberingRunner, execute
from yueni.plans import ROWS, Step
from yueni.stages import Column


class RecordingRunner:
    def __init__(self):
        self.events = []
        self._started = []

    @contextmanager
    def session(self):
        yield self

    def start(self, key, call):
        self.events.append(f"start {call.stage}")
        self._started.append((key, call))

    def next_result(self):
        key, call = self._started.pop(0)
        self.events.append(f"end {call.stage}")
        inputs = ",".join(column.values[0] for column in call.columns)
        return key, Column([f"{call.stage}({inputs})"])


def test_branches_run_side_by_side_and_equal_steps_once():
    left = Step("left", (Step("shared", (ROWS,)),))
    right = Step("right", (Step("shared", (ROWS,)),))
    runner = RecordingRunner()
    [joined] = execute(
        runner, [Step("join", (left, right))], Column(["x"]), explain=False, urgent=True
    )
    assert joined.values == ["join(left(shared(x)),right(shared(x)))"]
    assert runner.events == [
        *("start shared", "end shared"),
        *("start left", "start right", "end left", "end right"),
        *("start join", "end join"),
    ]


def test_options_tell_steps_apart():
    assert Step("a", (ROWS,), {"x": 1, "y": 2}).key == Step("a", (ROWS,), {"y": 2, "x": 1}).key
    assert Step("a", (ROWS,), {"x": 1}).key != Step("a", (ROWS,), {"x": 2}).key


def test_a_remembering_runner_shares_steps_between_runs_on_the_same_rows_only():
    shared = Step("shared", (ROWS,))
    recording = RecordingRunner()
    runner = RememberingRunner(recording)
    for stage, row in (("left", "x"), ("right", "x"), ("right", "y")):
        [last] = execute(
            runner, [Step(stage, (shared,))], Column([row]), explain=False, urgent=True
        )
        assert last.values == [f"{stage}(shared({row}))"]
    assert recording.events.count("start shared") == 2
