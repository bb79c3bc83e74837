"""TAC's list of entailing sentences: the one format of gold standards and of submissions."""

import re
from typing import Literal
from xml.sax.saxutils import quoteattr

from yueni.search.tac.markup import Markup, Place, find

Subtask = Literal["main", "novelty"]
# The sentences of each hypothesis of each topic, by their ids.
Answers = dict[str, dict[str, list[Place]]]


def topic_key(spelling: str) -> str:
    """One topic is 909, D0909 or Topic_D0909, by where it is named."""
    bare = re.sub(r"(?i)^topic[ _-]*(?=.)", "", spelling)
    return re.sub(r"(?i)^d?0*(?=\d+$)", "", bare)


def pairs_by_topic(answers: Answers) -> dict[str, set[tuple[str, Place]]]:
    return {
        topic: {(h_id, place) for h_id, places in hypotheses.items() for place in places}
        for topic, hypotheses in answers.items()
    }


def read_answers(markup: Markup, tag: str = "text") -> Answers:
    topics = markup.by_id(markup.root, "topic", "t_id", "id")
    if not any(find(topic, "h") for topic in topics.values()):
        raise markup.refusal(
            markup.root, "no <TOPIC> with an <H> is listed. Is this the right file?"
        )
    return {
        topic: {
            h_id: [
                markup.place(text)
                for text in find(hypothesis, tag)
                if text.get("evaluation", "").strip().upper() != "NO"
            ]
            for h_id, hypothesis in markup.by_id(element, "h", "h_id").items()
        }
        for topic, element in topics.items()
    }


def read_submission(content: bytes, name: str) -> tuple[Answers, Answers]:
    """Its answers, and the pairs that it marks as not judged."""
    markup = Markup(re.sub(rb"<!-- NOT JUDGED: ([^<>]*)-->", rb"<unjudged \1/>", content), name)
    return read_answers(markup), read_answers(markup, "unjudged")


def write_submission(answers: Answers, unjudged: Answers) -> bytes:
    """The format has no place for a pair with no verdict, so each is named in a comment."""
    # The light client imports this module for its types, and has no lxml.
    from lxml import etree

    root = etree.Element("entailment_corpus")
    for topic, hypotheses in answers.items():
        topic_element = etree.SubElement(root, "TOPIC", t_id=topic)
        for h_id, places in hypotheses.items():
            hypothesis = etree.SubElement(topic_element, "H", h_id=h_id)
            for doc_id, s_id in places:
                etree.SubElement(hypothesis, "text", doc_id=doc_id, s_id=s_id)
            for doc_id, s_id in unjudged.get(topic, {}).get(h_id, ()):
                note = f" NOT JUDGED: doc_id={quoteattr(doc_id)} s_id={quoteattr(s_id)} "
                hypothesis.append(etree.Comment(re.sub("-(?=-)", "- ", note)))
    return etree.tostring(root, encoding="utf-8", pretty_print=True)
