import random
from itertools import islice

import pytest

from training.reader.limits import limit_answers


@pytest.mark.parametrize("language", ["en", "ja"])
def test_each_question_and_each_reply_is_right_once_and_wrong_once(language):
    for answers in islice(limit_answers(language, random.Random(0)), 200):
        right = [each for each in answers if each.supported]
        assert len(answers) == 2 * len(right) == 4
        assert len({each.question for each in right}) == len({each.text for each in right}) == 2
        assert all(bool(each.marks) != each.supported for each in answers)
