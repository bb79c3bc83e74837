import pytest

DOCUMENT = """<DOC doc_id="NEWS_{n}" type="story">
  <HEADLINE><S s_id="9">Harbour bridge reopens</S></HEADLINE>
  <TEXT>{sentences}</TEXT>
</DOC>"""

TOPICS = {
    "909": (
        [
            "Mayor Ann Lee reopened the harbour bridge on Monday.",
            "It had been shut since May.",
            "Heavy rain & wind delayed the café's ferry.",
        ],
        {"1": "Ann Lee reopened the harbour bridge.", "2": "Wolves hunt elk in Finland."},
    ),
    "912": (
        ["The museum bought a painting by Monet in 2004.", "Tickets cost five euros."],
        {"1": "The museum bought a painting by Monet."},
    ),
}

GOLD = """<entailment_corpus>
  <TOPIC t_id="909">
    <H h_id="1">
      <H_sentence>Ann Lee reopened the harbour bridge.</H_sentence>
      <text doc_id="NEWS_909" s_id="1" evaluation="YES">Mayor Ann Lee reopened it.</text>
    </H>
    <H h_id="2"/>
  </TOPIC>
  <TOPIC t_id="912">
    <H h_id="1"><text doc_id="NEWS_912" s_id="1" evaluation="YES"/></H>
  </TOPIC>
</entailment_corpus>"""


def corpus_files():
    files = {f"RTE6_{task}_DEVSET_GS.xml": GOLD for task in ("Main", "Novelty")}
    for n, (sentences, hypotheses) in TOPICS.items():
        numbered = list(enumerate(sentences, 1))
        body = "".join(f'<S s_id="{s_id}">{text}</S>' for s_id, text in numbered)
        files[f"Topic_D0{n}/Corpus/NEWS_{n}.xml"] = DOCUMENT.format(n=n, sentences=body)
        listed = "".join(
            f'<H h_id="{h_id}"><text>{text}</text><ref doc_id="B" s_id="4">Other.</ref></H>'
            for h_id, text in hypotheses.items()
        )
        candidates = "".join(f'<CANDIDATE doc_id="NEWS_{n}" s_id="{s}"/>' for s, _ in numbered)
        pairs = "".join(f'<H h_id="{h_id}">{candidates}</H>' for h_id in hypotheses)
        for task in ("Main", "Novelty"):
            stem = f"Topic_D0{n}/{task}_Task/{task}"
            files[f"{stem}_hypotheses.xml"] = f"<HYPOTHESES>{listed}</HYPOTHESES>"
            files[f"{stem}_evaluation_pairs.xml"] = f'<topic id="{n}">{pairs}</topic>'
    return files


@pytest.fixture
def corpus(tmp_path):
    """A folder of two topics and eight pairs, of which two entail."""
    folder = tmp_path / "RTE6_DEVSET"
    for name, content in corpus_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    return folder


@pytest.fixture
def edit(corpus):
    def replace(pattern, old, new):
        paths = list(corpus.glob(pattern))
        assert any(old in path.read_text("utf-8") for path in paths)
        for path in paths:
            path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    return replace
