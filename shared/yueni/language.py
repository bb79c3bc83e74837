def detect_language(premise: str, hypothesis: str) -> str:
    return "ja" if any("\u3040" <= c <= "\u9fff" for c in premise[:200] + hypothesis) else "en"
