"""Continents and well-known countries, which do not count as missing names.

One often follows from a city in the premise, and the models know when it does not.
"""

_ENGLISH = """
    africa america americas antarctica asia europe scandinavia north south east west middle
    afghanistan algeria argentina australia austria bangladesh belgium brazil britain great england
    scotland wales united kingdom states bulgaria cambodia canada chile china colombia croatia cuba
    czechia denmark egypt ethiopia finland france germany ghana greece hungary iceland india
    indonesia iran iraq ireland israel italy japan kenya korea lebanon libya malaysia mexico morocco
    nepal netherlands holland zealand nigeria norway pakistan peru philippines poland portugal
    romania russia saudi arabia serbia spain sudan sweden switzerland syria taiwan thailand turkey
    ukraine venezuela vietnam
"""
_JAPANESE = """
    アジア アフリカ ヨーロッパ 欧州 北欧 中東 北米 南米 オセアニア
    日本 中国 韓国 北朝鮮 台湾 モンゴル タイ ベトナム フィリピン マレーシア インドネシア
    インド パキスタン イラン イラク トルコ イスラエル サウジアラビア エジプト ケニア
    イギリス 英国 アイルランド フランス ドイツ イタリア スペイン ポルトガル オランダ ベルギー
    スイス オーストリア ギリシャ ポーランド スウェーデン ノルウェー デンマーク フィンランド
    ロシア ウクライナ アメリカ アメリカ合衆国 米国 カナダ メキシコ ブラジル アルゼンチン ペルー
    チリ オーストラリア ニュージーランド
"""

REGIONS = frozenset((_ENGLISH + _JAPANESE).split())
