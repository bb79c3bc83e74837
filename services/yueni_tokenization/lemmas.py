"""English lemmas without a tagger: of the base forms that WordNet allows, the commonest."""

from collections import Counter
from functools import lru_cache

from yueni.resources.lexicons.wordnet import PARTS_OF_SPEECH, load_wordnet
from yueni.text.words import LONGEST_WORD, Tokens, split_words

# WordNet has no function words, and would read some of these as plurals.
_FUNCTION_WORDS = {"n't": "not", "as": "as", "his": "his", "its": "its", "us": "us"}


def lemmatized_words(text: str) -> Tokens:
    tokens = split_words(text, "en")
    lemmas = [_lemma(word) if len(word) <= LONGEST_WORD else word for word in tokens.words]
    return tokens.model_copy(update={"lemmas": lemmas})


@lru_cache(maxsize=2**16)
def _lemma(word: str) -> str:
    if word in _FUNCTION_WORDS:
        return _FUNCTION_WORDS[word]
    wordnet = load_wordnet()
    readings = [(form, pos) for pos in PARTS_OF_SPEECH for form in wordnet.base_forms(word, pos)]
    forms = {form for form, _ in readings}
    if len(forms) < 2:
        return forms.pop() if forms else word
    uses: Counter[str] = Counter()
    for form, pos in readings:
        uses[form] += sum(wordnet.sense_count(form, each) for each in wordnet.senses(form, pos))
    return max(uses, key=lambda form: (uses[form], -len(form)))
