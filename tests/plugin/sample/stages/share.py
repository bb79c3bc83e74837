def run(rows: list[tuple[list[str], list[str]]], *, backwards: bool) -> list[float]:
    sides = (row[::-1] if backwards else row for row in rows)
    return [sum(word in source for word in target) / len(target) for source, target in sides]
