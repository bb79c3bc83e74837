"""The peer of `corpus_speed`: a plain script that asks NLTK for each pair's features."""

import re
from collections import defaultdict

from yueni.resources.lexicons.frame_relations import FRAME_RELATIONS
from yueni.resources.lexicons.framenet import open_framenet
from yueni.resources.lexicons.wordnet_entries import open_wordnet


class PlainFeatures:
    def __init__(self) -> None:
        self.wordnet, framenet = open_wordnet(), open_framenet()

        # `frames_by_lemma` searches every frame on each call. Tables are fairer to the script.
        self.evoked = defaultdict(set)
        for frame in framenet.frames():
            for unit in frame.lexUnit:
                self.evoked[unit.rpartition(".")[0].lower()].add(frame.name)
        self.related = defaultdict(set)
        for link in framenet.frame_relations():
            relation = link.type.name.lower()
            self.related[relation, link.superFrameName].add(link.subFrameName)
            self.related[relation, link.subFrameName].add(link.superFrameName)

    def __call__(self, text: str, hypothesis: str) -> list[int]:
        t, h = self.lemmas(text), self.lemmas(hypothesis)
        t_senses, h_senses = self.senses(t), self.senses(h)
        antonyms = {
            antonym.name()
            for sense in t_senses
            for lemma in sense.lemmas()
            if lemma.name() in t
            for antonym in lemma.antonyms()
        }
        t_frames, h_frames = (
            {frame for lemma in lemmas for frame in self.evoked[lemma]} for lemmas in (t, h)
        )
        return [
            len(set(t) & set(h)),
            common_subsequence(t, h),
            len(set(h) & names(t_senses)),
            len(reached(h_senses, "hypernyms") & reached(t_senses, "hyponyms")),
            len(set(h) & reached(t_senses, "hypernyms")),
            len(set(h) & antonyms),
            len(reached(h_senses, "hyponyms") & antonyms),
            len(t_frames & h_frames),
            *(
                len(self.neighbours(t_frames, relation) & self.neighbours(h_frames, relation))
                for relation in FRAME_RELATIONS
            ),
        ]

    def lemmas(self, text: str) -> list[str]:
        return [self.wordnet.morphy(word) or word for word in re.findall(r"\w+", text.lower())]

    def senses(self, lemmas: list[str]) -> set:
        return {sense for lemma in set(lemmas) for sense in self.wordnet.synsets(lemma)}

    def neighbours(self, frames: set[str], relation: str) -> set[str]:
        return {other for frame in frames for other in self.related[relation, frame]}


def names(senses: set) -> set[str]:
    return {name.lower() for sense in senses for name in sense.lemma_names()}


def reached(senses: set, relation: str) -> set[str]:
    found = set()
    for _ in range(3):
        senses = {
            other
            for sense in senses
            for other in getattr(sense, relation)() + getattr(sense, f"instance_{relation}")()
        }
        found |= senses
    return names(found)


def common_subsequence(first: list[str], second: list[str]) -> int:
    above = [0] * (len(second) + 1)
    for word in first:
        row = [0]
        for index, other in enumerate(second):
            row.append(above[index] + 1 if word == other else max(row[-1], above[index + 1]))
        above = row
    return above[-1]
