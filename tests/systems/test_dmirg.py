import subprocess
import sys

import pytest

from yueni import Client
from yueni.formats import datasets
from yueni.systems.dmirg import SYSTEMS

NAMES = [system.name for system in SYSTEMS]
PREMISE = "The firm bought a small rival in France last year."


@pytest.mark.parametrize("name", NAMES)
def test_shipped_weights_fit_the_features_of_today(name):
    """Fails when a change to lemmas or features calls for `python -m training.dmirg`."""
    floor = {"dmirg-knn": 0.99, "dmirg-forest": 0.95, "dmirg-bayes": 0.52}[name]
    assert Client().submit("rte2-dev", system=name).wait().score().accuracy > floor


def test_the_explanation_lists_the_features():
    verdict = Client().judge(PREMISE, "The firm bought a rival.", system=NAMES[0], explain=True)
    assert verdict.explanation["features"]["overlap.exact"] == 5


def test_judging_does_not_load_scikit_learn():
    script = (
        "import sys, yueni\n"
        f"yueni.Client().judge('A dog barks.', 'A dog.', system='majority:{','.join(NAMES)}')\n"
        "assert not {'sklearn', 'scipy', 'nltk'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_training_and_judging_through_the_queue_equal_those_in_process(gateway, tmp_path):
    remote, local = Client(gateway), Client()
    options = {"system": "dmirg-forest", "settings": {"features": "coverage,wordnet,ngrams"}}
    local.train("rte2-dev", **options).wait().save(tmp_path / "local.system")
    remote.train("rte2-dev", name="forest-of-rte2", **options).wait().save(
        tmp_path / "remote.system"
    )
    assert (tmp_path / "local.system").read_bytes() == (tmp_path / "remote.system").read_bytes()

    pair = next(iter(datasets.load("rte1-dev")))
    there = remote.judge(pair.premise, pair.hypothesis, system="forest-of-rte2")
    here = local.judge(pair.premise, pair.hypothesis, system=str(tmp_path / "local.system"))
    assert there.probabilities == here.probabilities
