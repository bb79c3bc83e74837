"""Reads an RTE-6 or RTE-7 corpus, and checks that its files agree with each other."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from yueni.contracts.jobs import JobOptions
from yueni.errors import InvalidInput
from yueni.formats.refusals import listed, shown
from yueni.search.tac.answers import Answers, Subtask, read_answers, topic_key
from yueni.search.tac.files import Files, read_xml_files
from yueni.search.tac.markup import Markup, Place, find, text_of


@dataclass(frozen=True)
class Hypothesis:
    text: str
    # The sentence that it was written from, which is no candidate.
    source: Place | None
    # None if the corpus names none, so that they have to be retrieved.
    candidates: list[Place] | None


@dataclass(frozen=True)
class Topic:
    id: str
    # The text of each sentence, by `doc_id` and `s_id`.
    documents: dict[str, dict[str, str]]
    hypotheses: dict[str, Hypothesis]


@dataclass(frozen=True)
class Corpus:
    topics: list[Topic]
    # For exactly these topics and their hypotheses.
    gold: Answers | None

    def require_gold(self, name: str, subtask: Subtask) -> Answers:
        if self.gold is None:
            example = f"RTE6_{subtask.title()}_DEVSET_GS.xml"
            message = (
                f"{name} has no gold standard. Put one beside its topics, named like {example}."
            )
            raise InvalidInput("no_labels", message)
        return self.gold


def is_corpus(path: Path, name: str | None = None) -> bool:
    return JobOptions().task_for(path, name or path.name) == "corpus"


def read_corpus(path: Path, name: str, subtask: Subtask, encoding: str | None = None) -> Corpus:
    """Open the folder or archive that its owner calls `name`."""
    return _Reader(read_xml_files(path, name), name, subtask, encoding).corpus()


@dataclass(frozen=True)
class _Reader:
    files: Files
    name: str
    subtask: Subtask
    encoding: str | None

    def corpus(self) -> Corpus:
        gold_file = self._gold_file()
        gold = read_answers(gold_file) if gold_file else {}
        spellings = {topic_key(topic): topic for topic in gold}
        topics: dict[str, Topic] = {}
        for folder, paths in self._topic_folders().items():
            topic = self._topic(folder, paths, spellings)
            if topics.setdefault(topic_key(topic.id), topic) is not topic:
                raise self._invalid(f"has two folders for topic {shown(topic.id)}. Remove one.")
        if gold_file is None:
            return Corpus(list(topics.values()), None)
        return Corpus(
            list(topics.values()),
            {
                topic.id: _gold_of(topic, gold.get(spellings.get(key, "")), gold_file.name)
                for key, topic in topics.items()
            },
        )

    def _gold_file(self) -> Markup | None:
        pattern = re.compile(rf"(?i){self.subtask}.*_GS(?:_correct)?$")
        paths = [path for path in self.files if pattern.search(path.stem)]
        # RTE-7's corrected gold standard replaces the first one.
        paths = [each for each in paths if each.with_stem(f"{each.stem}_correct") not in paths]
        if len(paths) > 1:
            names = listed([path.name for path in paths])
            raise self._invalid(f"holds several corpora, with {names}. Give one at a time.")
        return self._open(paths[0]) if paths else None

    def _topic_folders(self) -> dict[PurePosixPath, list[PurePosixPath]]:
        folders: dict[PurePosixPath, list[PurePosixPath]] = {}
        for path in self.files:
            if path.parent.name.lower() in ("corpus", "main_task", "novelty_task"):
                folders.setdefault(path.parent.parent, []).append(path)
        topics = {
            folder: paths
            for folder, paths in folders.items()
            if folder.name.lower().startswith("topic")
            or any(path.parent.name.lower() != "corpus" for path in paths)
        }
        if not topics:
            raise self._invalid(
                "is an archive or a folder. If it holds a file of pairs or answers, unpack it and "
                "give that file. It is not an RTE-6 or RTE-7 corpus: it has no topic folder that "
                "holds Corpus/*.xml and Main_Task/Main_hypotheses.xml."
            )
        return topics

    def _topic(
        self, folder: PurePosixPath, paths: list[PurePosixPath], spellings: dict[str, str]
    ) -> Topic:
        documents = self._documents([p for p in paths if p.parent.name.lower() == "corpus"])
        if not documents:
            raise self._invalid(f"has no documents in {folder / 'Corpus'}.")
        named = {path.name.lower(): path for path in paths}
        if not (hypotheses_path := named.get(f"{self.subtask}_hypotheses.xml")):
            task = self.subtask.title()
            raise self._invalid(
                f"has no {folder / f'{task}_Task' / f'{task}_hypotheses.xml'}. "
                "Add it, or set `subtask` to the task that the corpus has: main or novelty."
            )
        markup = self._open(hypotheses_path)
        elements = markup.by_id(markup.root, "h", "h_id")
        if not elements:
            raise markup.refusal(markup.root, "no hypothesis <H> is listed.")

        key = topic_key(folder.name or Path(self.name).name.partition(".")[0])
        id, given = spellings.get(key, key), {}
        if pairs_path := named.get(f"{self.subtask}_evaluation_pairs.xml"):
            pairs = self._open(pairs_path)
            id = pairs.attribute(next(iter(find(pairs.root, "topic")), pairs.root), "id", "t_id")
            given = _given_candidates(pairs, documents, set(elements))

        hypotheses = {}
        for h_id, element in elements.items():
            if not (text := " ".join(map(text_of, find(element, "text"))).strip()):
                raise markup.refusal(element, f"hypothesis {shown(h_id)} has no <text>.")
            sources = [(r.get("doc_id", ""), r.get("s_id", "")) for r in find(element, "ref")]
            hypotheses[h_id] = Hypothesis(text, next(iter(sources), None), given.get(h_id))
        return Topic(id, documents, hypotheses)

    def _documents(self, paths: list[PurePosixPath]) -> dict[str, dict[str, str]]:
        documents: dict[str, dict[str, str]] = {}
        for path in paths:
            markup = self._open(path)
            root = markup.root
            doc_id = markup.attribute(root, "doc_id")
            if doc_id in documents:
                raise markup.refusal(root, f"another document has the doc_id {shown(doc_id)}.")
            if not (bodies := find(root, "text")):
                raise markup.refusal(root, "the document has no <TEXT>.")
            if len(bodies) > 1:
                raise markup.refusal(bodies[1], "a file holds one document, with one <TEXT>.")
            sentences = markup.by_id(bodies[0], "s", "s_id")
            documents[doc_id] = {s_id: text_of(element) for s_id, element in sentences.items()}
        return documents

    def _open(self, path: PurePosixPath) -> Markup:
        return Markup(self.files[path], str(path), self.encoding)

    def _invalid(self, trouble: str) -> InvalidInput:
        return InvalidInput("invalid_corpus", f"{self.name} {trouble}")


def _given_candidates(
    markup: Markup, documents: dict[str, dict[str, str]], hypotheses: set[str]
) -> dict[str, list[Place]]:
    given: dict[str, list[Place]] = {}
    for h_id, element in markup.by_id(markup.root, "h", "h_id").items():
        if h_id not in hypotheses:
            raise markup.refusal(element, f"the topic has no hypothesis {shown(h_id)}.")
        places = {markup.place(candidate): candidate for candidate in find(element, "candidate")}
        for (doc_id, s_id), candidate in places.items():
            if s_id not in documents.get(doc_id, ()):
                message = f"the topic has no sentence {shown(s_id)} in a document {shown(doc_id)}."
                raise markup.refusal(candidate, message)
        given[h_id] = list(places)
    return given if any(given.values()) else {}


def _gold_of(
    topic: Topic, gold: dict[str, list[Place]] | None, name: str
) -> dict[str, list[Place]]:
    if gold is None:
        trouble = f"lacks topic {shown(topic.id)}"
    elif unknown := [h_id for h_id in gold if h_id not in topic.hypotheses]:
        trouble = f"lists hypotheses that topic {shown(topic.id)} lacks: {listed(unknown)}"
    else:
        return {h_id: gold.get(h_id, []) for h_id in topic.hypotheses}
    raise InvalidInput(
        "invalid_corpus", f"{name} {trouble}. Correct it, or remove it to run without scores."
    )
