"""A claim about one thing in a table or a list must not rest on another thing's values."""

import json

import pytest

from yueni import Client

pytestmark = pytest.mark.slow

PLANS = """| Plan | Price | Support |
|---|---|---|
| Starter | $5 | Email |
| Team | $20 | Email and chat |
| Enterprise | $90 | 24/7 phone |"""
PLANS_JA = "| プラン | サポート |\n|--|--|\n| ライト | メール |\n| 標準 | メールとチャット |"
MARKED = """| 機種 | 重さ | 防水 | 急速充電 |
|---|---|---|---|
| ミニ | 120g | ○ | × |
| プロ | 190g | × | ○ |"""
TIERS = """| Feature | Free | Plus | Business |
|---|---|---|---|
| Storage | 2 GB | 50 GB | 1 TB |
| Version history | 7 days | 30 days | 180 days |
| Offline access | No | Yes | Yes |
| Single sign-on | No | No | Yes |"""
YEARS = """| | 2022年度 | 2023年度 |
|---|---|---|
| 売上高 | 412億円 | 468億円 |
| 従業員数 | 1,250人 | 1,340人 |"""
ROOMS = json.dumps(
    {
        "rooms": [
            {"name": "Garden room", "view": "courtyard", "balcony": False, "beds": 2},
            {"name": "Harbour suite", "view": "sea", "balcony": True, "beds": 3},
        ]
    }
)


@pytest.mark.parametrize(
    ("source", "answer", "supported", "rows"),
    [
        (PLANS, "The Team plan includes phone support.", False, {"Team"}),
        (PLANS, "The Starter plan includes chat support.", False, {"Starter"}),
        (PLANS, "The Team plan includes chat support.", True, {"Team"}),
        (PLANS, "Team costs $20 and Starter costs $5.", True, {"Team", "Starter"}),
        (PLANS_JA, "ライトプランはチャットでサポートを受けられます。", False, {"ライト"}),
    ],
)
def test_a_claim_is_read_with_the_rows_that_it_names(source, answer, supported, rows):
    result = Client().check([source], answer)
    assert result.supported == supported
    shown = {each.text.split()[1] for each in result.claims[0].evidence if each.text[0] == "|"}
    assert shown - {"Plan", "プラン"} <= rows


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        (MARKED, "ミニは防水です。", "ミニは急速充電が使えます。"),
        (MARKED, "プロは防水ではありません。", "プロは防水です。"),
        (TIERS, "Plus keeps versions for 30 days.", "Plus keeps versions for 180 days."),
        (TIERS, "Business includes single sign-on.", "Plus includes single sign-on."),
        (TIERS, "Free has no offline access.", "Free has offline access."),
        (YEARS, "2023年度の売上高は468億円でした。", "2023年度の売上高は412億円でした。"),
        (ROOMS, "The Harbour suite has a sea view.", "The Garden room has a sea view."),
        (ROOMS, "The Harbour suite has a balcony.", "The Garden room has a balcony."),
    ],
)
def test_each_value_stays_with_its_own_thing(source, right, wrong):
    assert [Client().check([source], each).supported for each in (right, wrong)] == [True, False]
