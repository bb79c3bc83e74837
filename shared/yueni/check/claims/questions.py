"""Joins a short answer to its question, to make a statement that can be judged.

The result need not be good grammar: the model reads "the bridge open in 1932" well enough.
"""

import re

from yueni.check.claims.wording import AUXILIARY, JAPANESE

_YES_OR_NO = re.compile(
    r"(?:(?:yes|yep|yeah|correct|true|はい|ええ|そうです)|(?P<no>no|nope|false|いいえ|いえ|違います))"
    r"(?:\s*[,.!:;、。！—–]\s*|$)",
    re.IGNORECASE,
)
# Such as "it did", which only repeats the yes or no.
_ECHO = re.compile(
    rf"(?:\w+ (?:{AUXILIARY}(?:n't| not)?|can't|cannot|won't)|そうです|違います)?[.!。]?$",
    re.IGNORECASE,
)
_VERB_ALONE_JA = re.compile(r"(\w+)ま(?:す|した|せん|せんでした)。?")
_PREPOSITION = r"(?:in|on|at|by|for|from|to|with|since|until|after|before|during|because)"
_SUBJECT = (
    r"(?:I|you|he|she|it|we|they|there|(?:(?:the|an?|this|that|my|our|its|his|her) )?"
    r"(?:[A-Z][\w'-]*(?: [A-Z\d][\w'-]*)*(?:(?<='s) \w+)?|\S+)(?: of (?:the )?\S+)?)"
)
_INVERTED = re.compile(
    rf"(?P<verb>(?i:{AUXILIARY})) (?P<subject>the \w+ \w+(?= \w+ed\b)|{_SUBJECT})(?P<rest>.*)"
)
_OPEN_QUESTION = re.compile(
    rf"(?:(?P<preposition>{_PREPOSITION}) )?(?:(?P<word>who|whom|when|where|why)"
    rf"|(?:what|which|whose|how (?!{AUXILIARY} )\w+|how)"
    rf"(?P<noun>(?: \w+){{1,4}}?(?= {AUXILIARY} )| (?!{AUXILIARY} )\w+(?= \w+ed ))?)"
    r" (?P<rest>.+)",
    re.IGNORECASE,
)
# Such as "deleted files kept", in "How long are deleted files kept?"
_PASSIVE = re.compile(
    rf"(?P<subject>(?:(?!(?:{_PREPOSITION}|of|that) )\S+ ){{1,5}}?)(?<!\bthe )(?<!\ba )(?<!ly )"
    r"(?P<predicate>(?:\w+ly )?(?:\w+[^\We]ed|born|built|held|kept|paid|sent|sold|made|done|given"
    rf"|taken|shown|written|run|found|valid|open|available|due)(?: {_PREPOSITION}\b.*)?)"
)
_DURATION = re.compile(r"how (?:long|many (?:minute|hour|day|week|month|year)s) ", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"(?: some(?:one|body|thing))?\.$")
_POLITE = re.compile(r"(?:please |(?:can|could) you (?:please )?)?tell me |do you know ", re.I)
_INTERROGATIVE_JA = re.compile(
    r"いつ(?:頃|ごろ)?|どこ|どなた|だれ|誰|いくら|いくつ|ど[れの][くぐ]らい(?:の(?:期間|間|時間|頻度で))?"
    r"|どちら|どれ|なぜ|どうして|(?:どの|どんな)[^ぁ-ん]+|何(?:[ァ-ー]+|時間|[かヶ]月|曜日|[^ぁ-ん\W]間?)?"
)
_CLOSING_JA = re.compile(r"(?:(?<=[すた])か|の?でしょうか|のですか|[のか])?[?？。\s]*$")
_COPULA_JA = re.compile(r"(?:です|でした|である|だ)?[。.！!]*$")


def split_yes_or_no(sentence: str, question: str) -> tuple[bool | None, str]:
    """Whether the sentence opens with a yes or a no, if either, and what it adds."""
    opening = _YES_OR_NO.match(sentence)
    if not opening:
        return None, sentence
    rest = sentence[opening.end() :]
    verb = _VERB_ALONE_JA.fullmatch(rest)
    is_echo = _ECHO.match(rest) or (verb and f"{verb[1]}ま" in question)
    return not opening["no"], "" if is_echo else rest


def proposition(question: str) -> str | None:
    """What a yes to this question asserts, if it takes a yes or no."""
    if JAPANESE.search(question):
        is_open = _INTERROGATIVE_JA.search(question)
        return None if is_open else _CLOSING_JA.sub("", question) + "。"
    question = _bare(question)
    if _OPEN_QUESTION.match(question) or re.match(r"(?i:can|could|would|will) you ", question):
        return None
    return re.sub(r"\bany(?=one|body|thing)", "some", _uninverted(question)) + "."


def topic(question: str) -> str:
    """A sentence whose subject is what a pronoun in the answer would mean, or nothing."""
    if JAPANESE.search(question):
        return question
    question = _bare(question)
    if re.match(r"(?i:wh(?:at|ich|om?)\b.* d(?:o|oes|id) )", question):
        return ""
    asking = _OPEN_QUESTION.match(question)
    parts = _INVERTED.match(asking["rest"] if asking else question)
    return f"{parts['subject']} is meant." if parts else ""


def elaborate(statement: str, detail: str) -> str:
    """Put a detail such as "in 1932" into a statement, in the place of any like it."""
    if JAPANESE.search(statement):
        subject, particle, rest = statement.rpartition("は")
        return f"{subject}{particle}{_COPULA_JA.sub('', detail)}、{rest}"
    preposition = re.match(rf"{_PREPOSITION} ", detail, re.IGNORECASE)
    head, found, tail = statement.rpartition(f" {preposition[0].lower()}" if preposition else "\n")
    replaces = found and tail[0].isdigit() == detail.partition(" ")[2][:1].isdigit()
    return f"{head if replaces else _PLACEHOLDER.sub('', statement)} {detail}"


def fill_in(question: str, answer: str) -> str:
    """The statement that `answer` makes in reply to a question with who, when, what or the like."""
    if JAPANESE.search(question):
        asked = _CLOSING_JA.sub("", question)
        bare = _COPULA_JA.sub("", answer)
        if "いつまで" in asked:
            bare = bare.removesuffix("まで")
        elif re.search(r"いつ[^ぁ-ん]", asked):
            bare = bare.removesuffix("に") + "に"
        filled, found = _INTERROGATIVE_JA.subn(lambda _: bare, asked, count=1)
        return f"{filled}。" if found else f"{asked.removesuffix('は')}は{bare}です。"
    parts = _OPEN_QUESTION.match(_bare(question))
    if not parts:
        return f"{question} {answer}"
    answer, rest, noun = answer.rstrip("."), parts["rest"], parts["noun"] or ""
    word = (parts["word"] or "").lower()
    if re.match(r"how (?:many|much)", parts[0], re.IGNORECASE) and not answer.endswith(noun):
        answer += noun
    if re.match(rf"{_PREPOSITION} ", answer, re.IGNORECASE):
        answer = answer[0].lower() + answer[1:]
    else:
        wants_in = word in ("when", "where") or noun in (" year", " month", " city", " country")
        answer = f"{parts['preposition'] or 'in' * wants_in} {answer}".strip()
    verb, _, after = rest.partition(" ")
    is_be = verb in ("is", "are", "was", "were")
    if is_be and (passive := _PASSIVE.fullmatch(after)):
        needs_for = _DURATION.match(parts[0]) and not re.match(rf"{_PREPOSITION} ", answer)
        predicate = passive["predicate"].removesuffix(" for") if needs_for else passive["predicate"]
        return f"{passive['subject']}{verb} {predicate} {'for ' if needs_for else ''}{answer}."
    is_adverb = re.match(r"when|where|why|how (?!many|much)", parts[0], re.IGNORECASE)
    is_subject = not is_adverb and (
        not re.fullmatch(AUXILIARY, verb) or re.match(r"\w+(?:ed|en|ing)\b", after)
    )
    if is_subject:
        # In "Which firm bought it?" and "How many workers died?", the noun comes before the verb.
        is_noun = answer.endswith(verb) or (question.startswith("Which") and not noun)
        return f"{answer} {after if is_noun else rest}."
    if is_be and not re.search(r"(?:ed|born|built|held)$", after):
        return f"{after} {verb} {answer}."
    return f"{_uninverted(rest)} {answer}."


def _bare(question: str) -> str:
    return re.sub(r"^(\w+)['’]s ", r"\1 is ", _POLITE.sub("", question)).rstrip("?. ")


def _uninverted(question: str) -> str:
    parts = _INVERTED.match(question.replace(" ever ", " "))
    if not parts:
        return question
    verb = parts["verb"].lower()
    if verb in ("do", "does", "did"):
        return parts["subject"] + parts["rest"]
    return f"{parts['subject']} {verb}{parts['rest']}"
