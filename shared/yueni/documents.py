"""Long premises, which are judged by their relevant sentences."""


def is_document(premise: str, language: str) -> bool:
    return len(premise) > (500 if language == "ja" else 1200)
