"""The annotation schemas of the paper's table 1, in the form that GATE loads."""

from lxml import etree

REFERENCE = "reference_to"
CONSTRUCTION_ID = "construction_id"
# Tells the two kinds of `rel_clause` apart: true for CONJ, false for APP.
RESTRICTIVE = "restrictive"

# The features that hold each type's parts.
PARTS = {
    "r_modification": ["modifiee", "modifier", *(f"modifier{number}" for number in range(2, 7))],
    "apposition": ["E1", "E2"],
    "title": ["title", "name"],
    "rel_clause": ["head", "clause"],
    "conjunction": [f"E{number}" for number in range(1, 13)],
    REFERENCE: [],
}
# GATE reads this early draft of XML Schema.
_NAMESPACE = "http://www.w3.org/2000/10/XMLSchema"


def schema_of(type: str) -> bytes:
    root = etree.Element(f"{{{_NAMESPACE}}}schema", nsmap={None: _NAMESPACE})  # type: ignore[dict-item]

    def add(parent: etree._Element, tag: str, **attributes: str) -> etree._Element:
        return etree.SubElement(parent, f"{{{_NAMESPACE}}}{tag}", attributes)

    features = add(add(root, "element", name=type), "complexType")
    add(features, "attribute", name=CONSTRUCTION_ID, type="string", use="required")
    for part in PARTS[type]:
        add(features, "attribute", name=part, type="string", use="optional")
    if type == "rel_clause":
        choice = add(features, "attribute", name=RESTRICTIVE, use="required")
        values = add(add(choice, "simpleType"), "restriction", base="string")
        for value in ("true", "false"):
            add(values, "enumeration", value=value)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
