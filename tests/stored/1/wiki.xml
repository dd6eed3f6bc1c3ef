<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">
<page><title>Orsk Mill</title><ns>0</ns><id>1</id><revision><id>1</id><timestamp>2018-05-01T00:00:00Z</timestamp><text>'''Orsk Mill''' is a watermill beside [[Vellmark Abbey]] that ground barley for the [[Monk seal|monks]] until a flood took its wheel in 1821. It was restored by Élan Brisk of Norland and Tarn.</text></revision></page>
<page><title>Quillon Bridge</title><ns>0</ns><id>2</id><revision><id>2</id><timestamp>2018-05-01T00:00:00Z</timestamp><text>The '''Quillon Bridge''' is a stone bridge of seven arches that carries the road to [[Vellmark Abbey|Vellmark]] over the marshes of [[Tarnby Fen|Tarnby Fen]].</text></revision></page>
<page><title>Vellmark Abbey</title><ns>0</ns><id>3</id><revision><id>3</id><timestamp>2018-05-01T00:00:00Z</timestamp><text>'''Vellmark Abbey''' is an abbey.</text></revision></page>
<page><title>Old Norland</title><ns>0</ns><id>4</id><revision><id>4</id><timestamp>2018-05-01T00:00:00Z</timestamp><text>#REDIRECT [[Norland (county)]]</text></revision></page>
<page><title>Norland (county)</title><ns>0</ns><id>5</id><revision><id>5</id><timestamp>2018-05-01T00:00:00Z</timestamp><text>'''Norland''' is a county.</text></revision></page>
</mediawiki>
