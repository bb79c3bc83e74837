import numpy as np
import pytest
from pydantic import ValidationError

from yueni.contracts.heads import Cues, Observation
from yueni.contracts.inference import STATE_TYPE, Inference
from yueni_classification.adapted import AdaptedHead, fit_adapted_head
from yueni_classification.descriptions import Description


def describe(state, logits=(0, 0, 0)):
    first, mean = (half.astype(STATE_TYPE).tobytes() for half in np.split(state, 2))
    inference = Inference(logits=logits, first_token=first, mean_pooled=mean)
    return Description.of(Observation(model="m", inferences=[inference]), Cues(values={"cue": 0}))


def fit(rows, labels, **options):
    return fit_adapted_head(rows, labels, ["cue"], **{"seed": 0} | options)


def share_right(predicted, labels):
    return np.mean(np.array(predicted) == labels)


def predict(head, rows):
    return [head.labels[index] for index in head.probabilities(rows).argmax(axis=1)]


@pytest.fixture(scope="module")
def crossed():
    """Labels that no straight line separates."""
    states = np.random.default_rng(0).normal(size=(900, 4))
    labels = np.where(states[:, 0] * states[:, 2] > 0, "alike", "unlike").tolist()
    return [describe(state) for state in states], labels


@pytest.fixture(scope="module")
def head(crossed):
    rows, labels = crossed
    return fit(rows[:600], labels[:600], landmarks=100)[0]


def test_it_learns_from_hidden_states(crossed, head):
    rows, labels = crossed
    assert share_right(predict(head, rows[600:]), labels[600:]) > 0.8


def test_it_leans_on_the_logits_when_the_states_say_nothing():
    chance = np.random.default_rng(0)
    labels = ["yes", "no"] * 60
    rows = [describe(chance.normal(size=32), (3 if x == "yes" else -3, 0, 0)) for x in labels]
    assert predict(fit(rows[:20], labels[:20])[0], rows[20:]) == labels[20:]


def test_random_labels_are_reported_as_chance():
    chance, labels = np.random.default_rng(0), ["a", "b"] * 30
    reports = [
        fit([describe(chance.normal(size=32)) for _ in labels], labels)[1] for _ in range(20)
    ]
    assert share_right(reports, labels) < 0.55


def test_the_fewest_pairs_and_repeated_pairs_can_be_fitted():
    rows = [describe(np.zeros(4))] * 2 + [describe(np.ones(4), (4, 0, 0))] * 2
    labels = ["no", "no", "yes", "yes"]
    assert predict(fit(rows, labels)[0], rows) == labels


def test_a_row_gets_the_same_answer_in_any_batch_and_after_storage(crossed, head):
    rows = crossed[0][:50]
    stored = AdaptedHead.model_validate_json(head.model_dump_json())
    alone = np.vstack([stored.probabilities([row]) for row in rows])
    assert (alone == stored.probabilities(rows)).all()
    assert alone == pytest.approx(head.probabilities(rows))


def test_the_seed_fixes_the_result(crossed, head):
    rows, labels = crossed
    again, _ = fit(rows[:600], labels[:600], landmarks=100)
    assert again.model_dump_json() == head.model_dump_json()


def test_states_of_another_width_are_noticed(crossed, head):
    assert head.can_read(crossed[0][0])
    assert not head.can_read(describe(np.zeros(6)))


def test_damaged_weights_are_refused(head):
    stored = head.model_dump()
    stored["kernel"]["coefficients"].pop()
    with pytest.raises(ValidationError, match="a row for each landmark"):
        AdaptedHead.model_validate(stored)
