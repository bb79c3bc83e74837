"""Reads the task's XML files, which spell one name in either case: `topic` and `TOPIC`."""

from yueni.errors import InvalidInput
from yueni.formats import limits
from yueni.formats.refusals import refusal, shown
from yueni.formats.safe_xml import Element, parse_xml

# A sentence's `doc_id` and `s_id`.
Place = tuple[str, str]


class Markup:
    def __init__(self, content: bytes, name: str, encoding: str | None = None) -> None:
        self.name = name
        self.root = parse_xml(content, name, encoding)

    def attribute(self, element: Element, *names: str) -> str:
        """The value of an identifier that the element must have, under any of these names."""
        for name, value in element.items():
            if str(name).lower() in names and 0 < len(value.strip()) <= limits.ID_CHARACTERS:
                return str(value).strip()
        raise self.refusal(element, f"<{element.tag}> has no usable {names[0]} attribute.")

    def place(self, element: Element) -> Place:
        return self.attribute(element, "doc_id"), self.attribute(element, "s_id")

    def by_id(self, parent: Element, tag: str, *names: str) -> dict[str, Element]:
        elements: dict[str, Element] = {}
        for element in find(parent, tag):
            id = self.attribute(element, *names)
            if elements.setdefault(id, element) is not element:
                raise self.refusal(element, f"the {names[0]} {shown(id)} occurs twice.")
        return elements

    def refusal(self, element: Element, message: str) -> InvalidInput:
        line = element.sourceline
        return refusal("invalid_corpus", self.name, line if isinstance(line, int) else 1, message)


def find(parent: Element, tag: str) -> list[Element]:
    """The elements of this name, from `parent` down."""
    return list(parent.iter(*{f"{{*}}{each}" for each in (tag.lower(), tag.upper(), tag.title())}))


def text_of(element: Element) -> str:
    return " ".join("".join(map(str, element.itertext())).split())
