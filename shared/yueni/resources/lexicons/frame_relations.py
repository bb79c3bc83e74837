"""The relations between frames, apart from FrameNet so that naming them loads nothing."""

from typing import Literal, get_args

FrameRelation = Literal[
    "inheritance",
    "subframe",
    "using",
    "inchoative_of",
    "causative_of",
    "precedes",
    "perspective_on",
]
FRAME_RELATIONS: tuple[FrameRelation, ...] = get_args(FrameRelation)
