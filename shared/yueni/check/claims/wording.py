"""What can be told about a sentence with no parser: its plain text, its verb, and its subject."""

import re

from yueni.text.sentences import CITATION

AUXILIARY = (
    r"(?:is|are|was|were|am|do|does|did|has|have|had|can|could|will|would|shall|should|may|might"
    r"|must)"
)
JAPANESE = re.compile(r"[ぁ-ヿ一-鿿]")

COMMON_VERB = (
    r"(?:allow|buy|come|contain|cost|cover|cure|die|drop|fall|fail|get|give|grow|include|kill|last"
    r"|lead|live|lose|make|need|offer|open|receive|require|resign|rise|run|say|soar|take|weigh|win"
    r"|work)"
)

_CITED = re.compile(rf" ?(?:{CITATION}|\((?i:sources?|see|doc|document):? [^()]{{1,40}}\)(?=\W*$))")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^\s()]*\)")
_EMPHASIS = re.compile(r"\*\*|`|(?<!\w)[*_]+(?=\S)|(?<=\S)[*_]+(?!\w)|</?(?:b|i|em|strong|sup|br)>")
_VERB = re.compile(
    r"(?<=\s)(?<!\bthe )(?<!\ban )(?<!\ba )"
    rf"(?:{AUXILIARY}(?:n['’]t)?|cannot|won['’]t|\w+[^\We]ed|agreed|became|began|bought"
    r"|broke|brought|built|came|fell|found|gave|got|grew|held|kept|led|left|lost|made|met|paid|quit"
    r"|ran|rose|said|sank|saw|sent|sold|spent|stood|took|went|won|wrote|goes"
    rf"|{COMMON_VERB}s)\b"
    r"|(?<=\w)['’]re\b|(?<=\b(?:it|he))['’]s\b",
    re.IGNORECASE,
)
_JAPANESE_CLAUSE = re.compile(
    r"[^ぁ-ん][はがをも]|(?:ます|ません|ました|ない|いる|れる|した|った)\W*$"
)

_NAME = r"[A-Z][\w'’-]+(?: (?:de |van |von )?[A-Z][\w'’-]+)*"
_PERSON = re.compile(rf"(?<!\b[Tt]he )(?<!\b(?:in|at|of|to|on) )(?<!from )(?<!\w){_NAME}")
_PRONOUN = re.compile(
    r"(?:[^,]{0,30}, )?"
    r"(?P<word>he|she|his|her|its|they|their"
    r"|it(?! (?:is|was|seems)(?: \w+){0,2} (?:to|that)\b))"
    r"(?= )",
    re.IGNORECASE,
)
_OPENING = re.compile(r"(?:In|On|At|By|After|Before|During|Since|When|While|If|As)\b[^,]*, ")
_NO_SUBJECT = re.compile(r"(?:he|she|it|they|there|this|that|these|his|her|its|their|i|we|you)\b")
_TOPIC = re.compile(r"(?:^|、)([^、はが]{0,24}?[^ぁ-ん、]|[^、]{1,12}さん)は")
_AGENT = re.compile(r"([^ぁ-ん、\d]{2,12})(?:が|によ)")
_JAPANESE_PRONOUN = re.compile(r"(?:(彼女?|同氏)|同社|それ)(?=[はがのも])")


def plain(sentence: str) -> str:
    """The sentence on one line, without citation marks, links' addresses or emphasis."""
    return " ".join(_EMPHASIS.sub("", _LINK.sub(r"\1", _CITED.sub("", sentence))).split())


def has_verb(text: str) -> bool:
    return bool(_VERB.search(text) or _JAPANESE_CLAUSE.search(text))


def subject_of(clause: str) -> str | None:
    """All that stands before the first verb, if there is one."""
    verb = _VERB.search(clause)
    return clause[: verb.start()].strip() if verb else None


def resolve_pronoun(sentence: str, previous: str) -> str:
    """Name the sentence's subject, where the sentence before leaves little doubt about it."""
    if JAPANESE.search(sentence):
        return _resolve_japanese(sentence, previous)
    pronoun = _PRONOUN.match(sentence)
    if not pronoun:
        return sentence
    word = pronoun["word"].lower()
    name = _antecedent(previous, word)
    if not name:
        return sentence
    ending = "'s" if word in ("his", "her", "its", "their") else ""
    return sentence[: pronoun.start("word")] + name + ending + sentence[pronoun.end() :]


def _antecedent(previous: str, pronoun: str) -> str | None:
    opening = _OPENING.match(previous)
    clause = previous[opening.end() :] if opening else previous
    verb = _VERB.search(clause)
    subject = re.split(r",| \(|['’]s ", clause[: verb.start()])[0].strip() if verb else ""
    if not verb or len(subject.split()) > 6 or _NO_SUBJECT.match(subject.lower()):
        return None
    if pronoun in ("it", "its", "they", "their"):
        is_plural = bool(re.search(r"\b[a-z]+[^su]s$|^\w+s$| and ", subject))
        has_object = verb[0] not in ("is", "was") and re.match(r" the| [A-Z]", clause[verb.end() :])
        return None if has_object or is_plural == pronoun.startswith("it") else subject
    names = [name for name in _PERSON.findall(clause) if not re.match(r"(?:The|An?)\b", name)]
    full_names = [name for name in names if " " in name]
    candidates = {re.sub(r"['’]s$", "", name) for name in full_names or names}
    return candidates.pop() if len(candidates) == 1 else None


def _resolve_japanese(sentence: str, previous: str) -> str:
    topic = _TOPIC.search(previous)
    if not topic or _JAPANESE_PRONOUN.match(topic[1] + "は"):
        return sentence
    if pronoun := _JAPANESE_PRONOUN.match(sentence):
        agent = _AGENT.search(previous, topic.end()) if pronoun[1] else None
        return (agent or topic)[1] + sentence[pronoun.end() :]
    # Japanese leaves out a subject that is already known.
    return sentence if re.search("[はがも]", sentence) else f"{topic[1]}は{sentence}"
