<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10" xml:lang="en">
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <dbname>enwiki</dbname>
    <base>https://en.wikipedia.org/wiki/Main_Page</base>
    <generator>linkeddocred sample</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="-2" case="first-letter">Media</namespace>
      <namespace key="-1" case="first-letter">Special</namespace>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Talk</namespace>
      <namespace key="2" case="first-letter">User</namespace>
      <namespace key="4" case="first-letter">Wikipedia</namespace>
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="12" case="first-letter">Help</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
      <namespace key="100" case="first-letter">Portal</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Alan Turing</title><ns>0</ns><id>1</id>
    <revision>
      <id>1001</id><timestamp>2018-04-25T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox scientist
| name = Alan Turing
| birth_place = [[Maida Vale]], London
| fields = [[Mathematics]], [[cryptanalysis]]
}}
[[File:Alan Turing.jpg|thumb|A statue of Turing at [[Bletchley Park]]]]
'''Alan Turing''' (23 June 1912 – 7 June 1954) was a British [[mathematician]] who helped to found computer science.&lt;ref&gt;{{cite book |last=Hodges |first=Andrew |title=Alan Turing: The Enigma |year=1983}}&lt;/ref&gt; Born in [[London]], he studied at [[King's College, Cambridge|King's College in Cambridge]] and took his doctorate at [[Princeton University|Princeton]] in the [[U.S.]] During the [[Second World War]], Turing worked at [[Bletchley Park]] on the ciphers of the [[Enigma machine|Enigma]]. He spent his last years working in Manchester.

== Later work ==
In 1948 he moved to [[Manchester]], where he wrote programs for the [[Manchester Mark 1]].

== References ==
{{Reflist}}</text>
    </revision>
  </page>
  <page>
    <title>Ada Lovelace</title><ns>0</ns><id>2</id>
    <revision>
      <id>1002</id><timestamp>2018-04-10T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox person
| name = Ada Lovelace
| birth_place = [[London]], England
| spouse = [[William King-Noel, 1st Earl of Lovelace|William King]]
}}
'''Ada Lovelace''' (10 December 1815 – 27 November 1852) was an English writer on mathematics. She was the daughter of the poet [[Lord Byron]] and of [[Anne Isabella Milbanke]], and was born in London. In 1843 she published notes on the [[Analytical Engine]] of [[Charles Babbage]], with a table of steps that is often called the first program. She never knew Byron, who left the country when she was a baby.

== Education ==
Her teachers included [[Mary Somerville]] and [[Augustus De Morgan]].</text>
    </revision>
  </page>
  <page>
    <title>Charles Babbage</title><ns>0</ns><id>3</id>
    <revision>
      <id>1003</id><timestamp>2018-04-08T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Charles Babbage''' (26 December 1791 – 18 October 1871) was an English inventor of calculating machines. The son of the banker Benjamin Babbage and of Betsy Plumleigh Teape, he entered [[Trinity College, Cambridge|Trinity College in Cambridge]] in 1810. For eleven years he held the [[Lucasian Professor of Mathematics|Lucasian chair]], once held by [[Isaac Newton]]. He designed the [[Difference engine|Difference Engine]] and the [[Analytical Engine]], but finished neither. Babbage was a fellow of the [[Royal Society]] and died in [[London]].

== Legacy ==
The [[Science Museum, London|Science Museum]] completed an engine from his drawings in 1991.</text>
    </revision>
  </page>
  <page>
    <title>Colossus computer</title><ns>0</ns><id>4</id>
    <revision>
      <id>1004</id><timestamp>2018-01-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[File:Colossus computer.jpg|thumb|The rebuilt machine at [[The National Museum of Computing]]]]
'''Colossus''' was a series of electronic machines that British codebreakers used in [[World War II]]. [[Tommy Flowers]] designed it at the [[Post Office Research Station]] in London, to solve a problem set by [[Max Newman]]. The first machine began work at [[Bletchley Park]] in 1944, on messages that [[Nazi Germany]] sent in the [[Lorenz cipher]]. Ten were running when the war ended.

== Secrecy ==
The work stayed secret until the 1970s. It is often wrongly credited to [[Alan Turing]].</text>
    </revision>
  </page>
  <page>
    <title>Manchester Baby</title><ns>0</ns><id>5</id>
    <revision>
      <id>1005</id><timestamp>2018-01-20T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Small-Scale Experimental Machine''', known as the '''Baby''', was the first electronic computer to run a program held in its own memory. [[Frederic Calland Williams|Frederic Williams]], [[Tom Kilburn]] and [[Geoff Tootill]] built it at the [[Victoria University of Manchester]] in England. It ran that program on 21 June 1948, with a store of only 32 words. The design grew into the [[Manchester Mark 1]], on which the firm [[Ferranti]] based a machine for sale.

== Memory ==
Its purpose was to test the [[Williams tube]]. A working replica stands in [[Manchester]].</text>
    </revision>
  </page>
  <page>
    <title>EDSAC</title><ns>0</ns><id>6</id>
    <revision>
      <id>1006</id><timestamp>2018-02-22T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Electronic Delay Storage Automatic Calculator''' ('''EDSAC''') was an early British computer. A team under [[Maurice Wilkes]] built it at the [[University of Cambridge]], following a report by [[John von Neumann]]. It ran its first program on 6 May 1949 and served researchers in Cambridge until 1958. The catering firm [[J. Lyons and Co.]] helped to pay for it and used the design for [[LEO I]].

== Software ==
[[David Wheeler (computer scientist)|David Wheeler]] wrote its loader and devised its [[subroutine]]s.</text>
    </revision>
  </page>
  <page>
    <title>Bletchley Park</title><ns>0</ns><id>7</id>
    <revision>
      <id>1007</id><timestamp>2018-03-10T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox museum
| name = Bletchley Park
| location = [[Bletchley]], Milton Keynes
}}
'''Bletchley Park''' is a country estate in [[Milton Keynes]], in [[Buckinghamshire]], England. From 1939 it housed the [[Government Code and Cypher School]], which was later renamed [[GCHQ]]. Its staff, among them [[Alan Turing]] and [[Gordon Welchman]], read messages enciphered on the [[Enigma]]. Their methods built on earlier work done in Poland.

== Machines ==
The [[bombe]] and [[Colossus (computer)|Colossus]] both ran here.</text>
    </revision>
  </page>
  <page>
    <title>Roald Amundsen</title><ns>0</ns><id>8</id>
    <revision>
      <id>1008</id><timestamp>2018-02-10T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox person
| name = Roald Amundsen
| birth_place = [[Borge, Østfold|Borge]], Norway
| occupation = [[Explorer]]
}}
'''Roald Amundsen''' was a Norwegian explorer, born in [[Borge, Østfold|Borge]] in 1872 to the shipowner Jens Amundsen and Hanna Sahlqvist.&lt;ref&gt;{{cite book |last=Huntford |first=Roland |title=Scott and Amundsen |year=1979}}&lt;/ref&gt; He took the small ship ''[[Gjøa]]'' through the [[Northwest Passage]], and later sailed to [[Antarctica]] in the ''[[Fram]]''. His party reached the [[South Pole]] on 14 December 1911, about five weeks before that of [[Robert Falcon Scott]].

As a young man he gave up the study of medicine and went to sea. He served as mate on the [[Belgian Antarctic Expedition]], whose ship spent a whole winter locked in the ice, and there he became a friend of the doctor [[Frederick Cook]]. During two winters in the Canadian north he learned from the [[Netsilik]] how to drive dogs and how to dress in furs, and he relied on both for the rest of his life.

He had meant to go north in 1910, and told most of his crew of the change of plan only at [[Madeira]]. His base, [[Framheim]], stood on the ice at the [[Bay of Whales]]. From there five men climbed the [[Axel Heiberg Glacier]] to the plateau, and all of them came back in good health.

He afterwards took the ''[[Maud (ship)|Maud]]'' along the coast of [[Siberia]], and then turned to the air. In 1926 he crossed the [[North Pole]] in the airship ''[[Norge (airship)|Norge]]'' with [[Lincoln Ellsworth]], landing in [[Alaska]]. Debts troubled him for much of his career, and he paid them with books and long lecture tours.

== Disappearance ==
He vanished in 1928 while flying to look for the crew of [[Umberto Nobile]]'s airship.

== References ==
{{Reflist}}</text>
    </revision>
  </page>
  <page>
    <title>Fridtjof Nansen</title><ns>0</ns><id>9</id>
    <revision>
      <id>1009</id><timestamp>2018-02-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Fridtjof Nansen''' (1861 – 1930) was a scientist, explorer and diplomat from Norway. He was born near [[Christiania, Norway|Christiania]], the city now called [[Oslo]]. After heading the first party to ski across [[Greenland]], he let the ''[[Fram]]'' drift with the ice of the [[Arctic Ocean]]. His work for refugees on behalf of the [[League of Nations]] earned him the [[Nobel Peace Prize]] in 1922.

== Refugees ==
The [[Nansen passport]] let people without a state cross borders.</text>
    </revision>
  </page>
  <page>
    <title>Fram</title><ns>0</ns><id>10</id>
    <revision>
      <id>1010</id><timestamp>2018-01-09T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">[[File:Fram.jpg|thumb|The ship in the [[Bay of Whales]]]]
'''''Fram''''' is a wooden ship that was built in Norway to survive the pressure of pack ice. [[Colin Archer]] designed her for [[Fridtjof Nansen]], and she was launched at [[Larvik]] in 1892. [[Otto Sverdrup]] later took her to the islands north of mainland Canada, and Amundsen took her to Antarctica. She is now kept in the [[Fram Museum]] in [[Oslo]].

== Voyages ==
Her last great voyage was under [[Roald Amundsen]], from 1910.</text>
    </revision>
  </page>
  <page>
    <title>Robert Falcon Scott</title><ns>0</ns><id>11</id>
    <revision>
      <id>1011</id><timestamp>2018-01-20T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Robert Falcon Scott''' (1868 – 1912) was a British explorer and an officer of the [[Royal Navy]]. He led two expeditions to Antarctica. On the second, the [[Terra Nova Expedition]], he reached the [[South Pole]] and found that Amundsen had been there first. Scott died on the way back, on the [[Ross Ice Shelf]].

== Family ==
He married the sculptor [[Kathleen Scott|Kathleen Bruce]]. Their son was [[Peter Scott]].</text>
    </revision>
  </page>
  <page>
    <title>Ernest Shackleton</title><ns>0</ns><id>12</id>
    <revision>
      <id>1012</id><timestamp>2018-03-16T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Ernest Shackleton''' was a polar explorer, born in [[County Kildare]], Ireland, in 1874. He died on [[South Georgia Island]] in 1922 and is buried there, at [[Grytviken]]. He first went to [[Antarctica]] under [[Robert Falcon Scott|Scott]]. When ice crushed his ship ''[[Endurance (1912 ship)|Endurance]]'' in the [[Weddell Sea]], he brought the crew to [[Elephant Island]] and went for help in an open boat.

== Boat journey ==
[[Frank Worsley]] navigated the ''[[Voyage of the James Caird|James Caird]]''.</text>
    </revision>
  </page>
  <page>
    <title>Yuri Gagarin</title><ns>0</ns><id>13</id>
    <revision>
      <id>1013</id><timestamp>2018-04-16T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox astronaut
| name = Yuri Gagarin
| birth_place = [[Klushino]]
| resting_place = [[Kremlin Wall Necropolis]], [[Moscow]]
}}
'''Yuri Gagarin''' was a [[Soviet Union|Soviet]] pilot and the first person to travel into space. He was born in the village of [[Klushino]] on 9 March 1934, to Alexey Ivanovich Gagarin and Anna Timofeyevna Gagarina. On 12 April 1961 he left the [[Baikonur Cosmodrome]] aboard [[Vostok 1]] and went once around the Earth. He died when a training jet crashed in 1968, and his ashes lie in Moscow.

== Selection ==
[[Sergei Korolev]] favoured him, and [[Gherman Titov]] was his backup.</text>
    </revision>
  </page>
  <page>
    <title>Valentina Tereshkova</title><ns>0</ns><id>14</id>
    <revision>
      <id>1014</id><timestamp>2018-04-12T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Valentina Tereshkova''' (born 6 March 1937) is a former cosmonaut of the [[Soviet Union]] and the first woman to have flown in space. She worked in a textile mill in [[Yaroslavl]] and took up parachuting in her free time. In June 1963 she circled the Earth 48 times in [[Vostok 6]], while [[Valery Bykovsky]] was aloft in [[Vostok 5]]. She later sat in the [[State Duma]] of Russia.

== Family ==
Her first husband was the cosmonaut [[Andriyan Nikolayev]].</text>
    </revision>
  </page>
  <page>
    <title>Neil Armstrong</title><ns>0</ns><id>15</id>
    <revision>
      <id>1015</id><timestamp>2018-02-18T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox astronaut
| name = Neil Armstrong
| type = [[NASA]] astronaut
}}
'''Neil Armstrong''' (1930 – 2012) was an American astronaut and the first person to walk on the [[Moon]]. He was born near [[Wapakoneta, Ohio]], and flew for the [[U.S. Navy]] in the [[Korean War]]. After studying at [[Purdue University]] he became a test pilot, and NASA chose him as an astronaut in 1962. Armstrong commanded [[Gemini 8]] and [[Apollo 11]].

== Later life ==
He taught engineering at the [[University of Cincinnati]].</text>
    </revision>
  </page>
  <page>
    <title>Apollo 13</title><ns>0</ns><id>16</id>
    <revision>
      <id>1016</id><timestamp>2018-03-02T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox spaceflight
| name = Apollo 13
| operator = [[NASA]]
}}
'''Apollo 13''' was meant to be the third landing on the [[Moon]] by the United States.&lt;ref&gt;{{cite book |last1=Lovell |first1=Jim |last2=Kluger |first2=Jeffrey |title=Lost Moon |year=1994}}&lt;/ref&gt; [[NASA]] launched it from [[Florida]] on 11 April 1970, with [[Jim Lovell]], [[Jack Swigert]] and [[Fred Haise]] on board. When an oxygen tank burst, controllers in Houston had the crew shelter in the [[Lunar Module]]. Lovell and his companions came down safely in the [[Pacific Ocean|Pacific]].

== In film ==
The flight is the subject of ''[[Apollo 13 (film)|Apollo 13]]'', which made its call to [[Houston]] famous.

== References ==
{{Reflist}}</text>
    </revision>
  </page>
  <page>
    <title>Apollo 13 (film)</title><ns>0</ns><id>17</id>
    <revision>
      <id>1017</id><timestamp>2018-02-19T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Apollo 13''' is an American film of 1995, directed by [[Ron Howard]]. [[Tom Hanks]] plays [[Jim Lovell]], the commander of the damaged [[Apollo 13]] mission, and [[Kevin Bacon]] plays [[Jack Swigert]]. NASA let the makers shoot weightless scenes in its training aircraft. The film, released by [[Universal Pictures]], won two [[Academy Awards]].

== Music ==
[[James Horner]] wrote the score.</text>
    </revision>
  </page>
  <page>
    <title>NASA</title><ns>0</ns><id>18</id>
    <revision>
      <id>1018</id><timestamp>2018-01-16T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''National Aeronautics and Space Administration''' ('''NASA''') runs the civil space programme of the [[United States]]. President [[Dwight D. Eisenhower]] signed the law that created it in 1958, the year after the [[USSR]] launched [[Sputnik 1]]. Its headquarters are in [[Washington]], and it trains U.S. astronauts in [[Houston]], Texas. Its [[Apollo program]] put twelve people on the Moon.

== Probes ==
Its [[Viking program|Viking]] landers reached [[Mars]] in 1976.</text>
    </revision>
  </page>
  <page>
    <title>Cambridge</title><ns>0</ns><id>19</id>
    <revision>
      <id>1019</id><timestamp>2018-01-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{About|the city in England|the city in the United States|Cambridge, Massachusetts|other uses|Cambridge (disambiguation)}}
[[File:Cambridge.jpg|thumb|[[Punt (boat)|Punts]] on the river]]
'''Cambridge''' is a city on the [[River Cam]] in the east of England, about {{convert|80|km|mi}} north of [[London]]. It is the county town of [[Cambridgeshire]]. Scholars who had left [[Oxford]] founded the [[University of Cambridge]] there in 1209. Its best known building is the chapel of [[King's College, Cambridge|King's College]], begun under [[Henry VI of England|Henry VI]].

== Economy ==
Some [[London]]ers work in the firms of [[Silicon Fen]].</text>
    </revision>
  </page>
  <page>
    <title>Cambridge, Massachusetts</title><ns>0</ns><id>20</id>
    <revision>
      <id>1020</id><timestamp>2018-03-05T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Cambridge''' is a city in [[Middlesex County, Massachusetts|Middlesex County]], [[Massachusetts]], in the United States. It faces [[Boston]] across the [[Charles River]]. The settlers renamed it in 1638 in honour of the university at [[Cambridge]] in England. It is home to [[Harvard]] and to [[MIT]].

== Squares ==
Its centres include [[Harvard Square]] and [[Kendall Square]].</text>
    </revision>
  </page>
  <page>
    <title>Massachusetts Institute of Technology</title><ns>0</ns><id>21</id>
    <revision>
      <id>1021</id><timestamp>2018-04-17T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox university
| name = Massachusetts Institute of Technology
| city = [[Cambridge, Massachusetts|Cambridge]]
| state = [[Massachusetts]]
}}
The '''Massachusetts Institute of Technology''' ('''MIT''') is a private university in the United States. [[William Barton Rogers]] founded it in 1861, but the [[American Civil War]] delayed its first classes. In 1916 it moved from [[Boston]] to Cambridge, on the other bank of the [[Charles River]]. Its engineers designed the [[Apollo Guidance Computer]] for NASA.

== Partners ==
It has run student exchanges with [[University of Cambridge|Cambridge]], and shares courses with [[Harvard]].</text>
    </revision>
  </page>
  <page>
    <title>Tbilisi</title><ns>0</ns><id>22</id>
    <revision>
      <id>1022</id><timestamp>2018-03-09T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox settlement
| name = Tbilisi
| subdivision_name = {{flag|Georgia}}
}}
'''Tbilisi''' is the capital and largest city of [[Georgia (country)|Georgia]], and stands on both banks of the [[Kura (river)|Kura River]]. Tradition says that King [[Vakhtang I of Iberia|Vakhtang I]] founded it in the 5th century, beside hot springs. Under the [[Russian Empire]] it was known abroad as '''Tiflis''' and was the seat of government for the [[Caucasus]]. It belonged to the Soviet Union until 1991.

== Sister cities ==
Its partners include [[Atlanta]] and [[Bristol]].</text>
    </revision>
  </page>
  <page>
    <title>Kura (river)</title><ns>0</ns><id>23</id>
    <revision>
      <id>1023</id><timestamp>2018-03-26T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Kura''' is the longest river of the [[South Caucasus]], at about 1,500 kilometres. It rises in [[Turkey]] and crosses Georgia, where it is called the '''Mtkvari''' and flows through [[Tbilisi]]. In [[Azerbaijan]] it takes in the [[Aras (river)|Aras River]], which drains much of Armenia, and then enters the [[Caspian Sea]].

== Dams ==
The largest lake on its course is the [[Mingachevir reservoir]].</text>
    </revision>
  </page>
  <page>
    <title>Batumi</title><ns>0</ns><id>24</id>
    <revision>
      <id>1024</id><timestamp>2018-04-04T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Batumi''' is a port on the [[Black Sea]] and the capital of [[Adjara]], in the south-west of Georgia. It lies close to the border with Turkey. The [[Ottoman Empire]] gave it up to [[Russian Empire|Russia]] in 1878. A railway through [[Tbilisi]] soon brought oil from [[Baku]] to its harbour.

== Sights ==
The [[Batumi Botanical Garden]] lies north of the city.</text>
    </revision>
  </page>
  <page>
    <title>Atlanta</title><ns>0</ns><id>25</id>
    <revision>
      <id>1025</id><timestamp>2018-01-07T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Atlanta''' is the capital of Georgia, in the south-east of the United States, and the seat of [[Fulton County, Georgia|Fulton County]]. It grew up around the end of a railway line, and much of it was burned in 1864 during the [[American Civil War]]. [[Martin Luther King Jr.]] was born there, and [[The Coca-Cola Company]] has its headquarters in the city. It held the [[1996 Summer Olympics]].

== Geography ==
The [[Chattahoochee River]] runs along its north-western edge.</text>
    </revision>
    <revision>
      <id>2025</id><timestamp>2019-03-01T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Atlanta''' is the largest city of the [[U.S. state]] of [[Georgia (U.S. state)|Georgia]]. Its [[Mercedes-Benz Stadium]] held [[Super Bowl LIII]] in February 2019.</text>
    </revision>
  </page>
  <page>
    <title>Savannah, Georgia</title><ns>0</ns><id>26</id>
    <revision>
      <id>1026</id><timestamp>2018-03-14T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Savannah''' is the oldest city in [[Georgia]] and the seat of [[Chatham County, Georgia|Chatham County]]. [[James Oglethorpe]] laid it out in 1733 for settlers from England, on a bluff above the [[Savannah River]]. Its harbour, a short way from the [[Atlantic Ocean]], is among the busiest in the U.S. General [[William Tecumseh Sherman|Sherman]] ended his march from Atlanta there in 1864.

== Plan ==
The [[Oglethorpe Plan]] sets each ward around a square.</text>
    </revision>
  </page>
  <page>
    <title>Danube</title><ns>0</ns><id>27</id>
    <revision>
      <id>1027</id><timestamp>2018-02-21T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox river
| name = Danube
| source = [[Donaueschingen]], [[Germany]]
| length = {{convert|2850|km|mi}}
}}
The '''Danube''' is the longest river in Europe after the [[Volga]]. It rises in the [[Black Forest]] in Germany and passes through or along ten countries. The capitals [[Vienna]], [[Bratislava]], [[Budapest]] and [[Belgrade]] stand on its banks. It reaches the [[Black Sea]] through a delta that lies mostly in Romania.

== Shipping ==
A canal joins it to the [[Main (river)|River Main]] and so to the [[Rhine]].</text>
    </revision>
  </page>
  <page>
    <title>Rhine</title><ns>0</ns><id>28</id>
    <revision>
      <id>1028</id><timestamp>2018-04-18T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Rhine''' is a river of western Europe that rises in the [[Alps]] of [[Switzerland]]. It passes through [[Lake Constance]] and turns north at [[Basel]], where it begins to divide France from Germany. Below [[Cologne]] it enters the [[Netherlands]], and it meets the [[North Sea]] near [[Rotterdam]].

== Tributaries ==
The [[Moselle]] joins it at [[Koblenz]].</text>
    </revision>
  </page>
  <page>
    <title>Viking 1</title><ns>0</ns><id>29</id>
    <revision>
      <id>1029</id><timestamp>2018-03-18T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Viking 1''' was one of two spacecraft that [[NASA]] sent to [[Mars]] in the [[Viking program]]. It was made up of an orbiter and a lander, and left [[Cape Canaveral Air Force Station|Cape Canaveral]] in Florida on a [[Titan IIIE]] rocket in 1975. The lander came down on [[Chryse Planitia]] on 20 July 1976, where it took pictures, recorded the weather and tested the soil for signs of life.

== End of mission ==
Contact with [[Earth]] was lost in 1982.</text>
    </revision>
  </page>
  <page>
    <title>United Kingdom</title><ns>0</ns><id>30</id>
    <revision>
      <id>1030</id><timestamp>2018-02-26T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''United Kingdom''' is a country of north-western [[Europe]], whose people are called British.</text>
    </revision>
  </page>
  <page>
    <title>United States</title><ns>0</ns><id>31</id>
    <revision>
      <id>1031</id><timestamp>2018-04-06T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''United States''' is a federal republic in North America, whose people are called Americans.</text>
    </revision>
  </page>
  <page>
    <title>England</title><ns>0</ns><id>32</id>
    <revision>
      <id>1032</id><timestamp>2018-04-11T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''England''' is a country of the [[United Kingdom]], home of the English.</text>
    </revision>
  </page>
  <page>
    <title>English language</title><ns>0</ns><id>33</id>
    <revision>
      <id>1033</id><timestamp>2018-04-14T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''English language''' is a Germanic language that arose in [[England]].</text>
    </revision>
  </page>
  <page>
    <title>British Empire</title><ns>0</ns><id>34</id>
    <revision>
      <id>1034</id><timestamp>2018-04-02T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''British Empire''' was the lands once ruled by the [[United Kingdom]].</text>
    </revision>
  </page>
  <page>
    <title>Norway</title><ns>0</ns><id>35</id>
    <revision>
      <id>1035</id><timestamp>2018-04-11T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Norway''' is a country of northern [[Europe]], home of the Norwegian people.</text>
    </revision>
  </page>
  <page>
    <title>Norwegian language</title><ns>0</ns><id>36</id>
    <revision>
      <id>1036</id><timestamp>2018-01-27T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Norwegian language''' is the main language of [[Norway]].</text>
    </revision>
  </page>
  <page>
    <title>London</title><ns>0</ns><id>37</id>
    <revision>
      <id>1037</id><timestamp>2018-04-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''London''' is the capital of [[England]] and of the [[United Kingdom]].</text>
    </revision>
  </page>
  <page>
    <title>London, Ontario</title><ns>0</ns><id>38</id>
    <revision>
      <id>1038</id><timestamp>2018-03-22T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''London, Ontario''' is a city in [[Canada]].</text>
    </revision>
  </page>
  <page>
    <title>Manchester</title><ns>0</ns><id>39</id>
    <revision>
      <id>1039</id><timestamp>2018-03-13T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Manchester''' is a city in the north-west of [[England]].</text>
    </revision>
  </page>
  <page>
    <title>Manchester, New Hampshire</title><ns>0</ns><id>40</id>
    <revision>
      <id>1040</id><timestamp>2018-01-09T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Manchester, New Hampshire''' is a city in the north-east of the [[United States]].</text>
    </revision>
  </page>
  <page>
    <title>King's College, Cambridge</title><ns>0</ns><id>41</id>
    <revision>
      <id>1041</id><timestamp>2018-04-17T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''King's College, Cambridge''' is a college of the [[University of Cambridge]].</text>
    </revision>
  </page>
  <page>
    <title>King's College London</title><ns>0</ns><id>42</id>
    <revision>
      <id>1042</id><timestamp>2018-02-05T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''King's College London''' is a university in [[London]].</text>
    </revision>
  </page>
  <page>
    <title>Trinity College, Cambridge</title><ns>0</ns><id>43</id>
    <revision>
      <id>1043</id><timestamp>2018-01-07T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Trinity College, Cambridge''' is a college of the [[University of Cambridge]].</text>
    </revision>
  </page>
  <page>
    <title>University of Cambridge</title><ns>0</ns><id>44</id>
    <revision>
      <id>1044</id><timestamp>2018-04-12T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''University of Cambridge''' is an English university founded in 1209.</text>
    </revision>
  </page>
  <page>
    <title>Princeton University</title><ns>0</ns><id>45</id>
    <revision>
      <id>1045</id><timestamp>2018-04-10T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Princeton University''' is a private university in New Jersey.</text>
    </revision>
  </page>
  <page>
    <title>Princeton, New Jersey</title><ns>0</ns><id>46</id>
    <revision>
      <id>1046</id><timestamp>2018-04-24T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Princeton, New Jersey''' is a town in the [[U.S.]]</text>
    </revision>
  </page>
  <page>
    <title>World War II</title><ns>0</ns><id>47</id>
    <revision>
      <id>1047</id><timestamp>2018-04-20T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''World War II''' was the worldwide war of 1939 to 1945.</text>
    </revision>
  </page>
  <page>
    <title>Enigma machine</title><ns>0</ns><id>48</id>
    <revision>
      <id>1048</id><timestamp>2018-01-13T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Enigma machine''' is a German cipher device with rotors.</text>
    </revision>
  </page>
  <page>
    <title>Enigma Variations</title><ns>0</ns><id>49</id>
    <revision>
      <id>1049</id><timestamp>2018-01-13T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Enigma Variations''' is an orchestral work by Edward Elgar.</text>
    </revision>
  </page>
  <page>
    <title>Lord Byron</title><ns>0</ns><id>50</id>
    <revision>
      <id>1050</id><timestamp>2018-03-27T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Lord Byron''' was the title of George Gordon Byron, an English poet.</text>
    </revision>
  </page>
  <page>
    <title>Lady Byron</title><ns>0</ns><id>51</id>
    <revision>
      <id>1051</id><timestamp>2018-03-04T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Lady Byron''' was the title of Anne Isabella Milbanke, the mother of [[Ada Lovelace]].</text>
    </revision>
  </page>
  <page>
    <title>Byron, Georgia</title><ns>0</ns><id>52</id>
    <revision>
      <id>1052</id><timestamp>2018-01-07T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Byron, Georgia''' is a small city in [[Georgia (U.S. state)|Georgia]].</text>
    </revision>
  </page>
  <page>
    <title>Analytical Engine</title><ns>0</ns><id>53</id>
    <revision>
      <id>1053</id><timestamp>2018-04-11T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Analytical Engine''' is a design for a mechanical computer by [[Charles Babbage]].</text>
    </revision>
  </page>
  <page>
    <title>Difference engine</title><ns>0</ns><id>54</id>
    <revision>
      <id>1054</id><timestamp>2018-03-06T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Difference engine''' is a mechanical calculator of tables.</text>
    </revision>
  </page>
  <page>
    <title>Royal Society</title><ns>0</ns><id>55</id>
    <revision>
      <id>1055</id><timestamp>2018-04-19T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Royal Society''' is the national academy of sciences of the [[United Kingdom]].</text>
    </revision>
  </page>
  <page>
    <title>Isaac Newton</title><ns>0</ns><id>56</id>
    <revision>
      <id>1056</id><timestamp>2018-03-05T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Isaac Newton''' was the English scientist who stated the laws of motion.</text>
    </revision>
  </page>
  <page>
    <title>Tommy Flowers</title><ns>0</ns><id>57</id>
    <revision>
      <id>1057</id><timestamp>2018-02-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Tommy Flowers''' was the engineer who built [[Colossus computer|Colossus]].</text>
    </revision>
  </page>
  <page>
    <title>Max Newman</title><ns>0</ns><id>58</id>
    <revision>
      <id>1058</id><timestamp>2018-03-07T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Max Newman''' was a mathematician and codebreaker.</text>
    </revision>
  </page>
  <page>
    <title>Nazi Germany</title><ns>0</ns><id>59</id>
    <revision>
      <id>1059</id><timestamp>2018-01-12T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Nazi Germany''' was [[Germany]] as it was ruled from 1933 to 1945.</text>
    </revision>
  </page>
  <page>
    <title>Germany</title><ns>0</ns><id>60</id>
    <revision>
      <id>1060</id><timestamp>2018-04-01T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Germany''' is a country of central [[Europe]].</text>
    </revision>
  </page>
  <page>
    <title>Lorenz cipher</title><ns>0</ns><id>61</id>
    <revision>
      <id>1061</id><timestamp>2018-02-10T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Lorenz cipher''' is a German teleprinter cipher.</text>
    </revision>
  </page>
  <page>
    <title>Colossus of Rhodes</title><ns>0</ns><id>62</id>
    <revision>
      <id>1062</id><timestamp>2018-04-12T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Colossus of Rhodes''' was a lost statue of the Greek sun god.</text>
    </revision>
  </page>
  <page>
    <title>Tom Kilburn</title><ns>0</ns><id>63</id>
    <revision>
      <id>1063</id><timestamp>2018-04-22T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Tom Kilburn''' was an English computer engineer.</text>
    </revision>
  </page>
  <page>
    <title>Frederic Calland Williams</title><ns>0</ns><id>64</id>
    <revision>
      <id>1064</id><timestamp>2018-04-03T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Frederic Calland Williams''' was an English electrical engineer.</text>
    </revision>
  </page>
  <page>
    <title>Victoria University of Manchester</title><ns>0</ns><id>65</id>
    <revision>
      <id>1065</id><timestamp>2018-03-26T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Victoria University of Manchester''' is a former university in [[Manchester]].</text>
    </revision>
  </page>
  <page>
    <title>Manchester Mark 1</title><ns>0</ns><id>66</id>
    <revision>
      <id>1066</id><timestamp>2018-02-04T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Manchester Mark 1''' was a computer of 1949.</text>
    </revision>
  </page>
  <page>
    <title>Ferranti</title><ns>0</ns><id>67</id>
    <revision>
      <id>1067</id><timestamp>2018-03-14T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Ferranti''' is a former British electrical firm.</text>
    </revision>
  </page>
  <page>
    <title>Maurice Wilkes</title><ns>0</ns><id>68</id>
    <revision>
      <id>1068</id><timestamp>2018-02-01T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Maurice Wilkes''' was the computer scientist who led work on [[EDSAC]].</text>
    </revision>
  </page>
  <page>
    <title>John von Neumann</title><ns>0</ns><id>69</id>
    <revision>
      <id>1069</id><timestamp>2018-01-24T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''John von Neumann''' was a Hungarian-American mathematician.</text>
    </revision>
  </page>
  <page>
    <title>LEO (computer)</title><ns>0</ns><id>70</id>
    <revision>
      <id>1070</id><timestamp>2018-01-20T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''LEO''' was a family of early business computers.</text>
    </revision>
  </page>
  <page>
    <title>Milton Keynes</title><ns>0</ns><id>71</id>
    <revision>
      <id>1071</id><timestamp>2018-02-02T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Milton Keynes''' is a new town in [[Buckinghamshire]].</text>
    </revision>
  </page>
  <page>
    <title>Buckinghamshire</title><ns>0</ns><id>72</id>
    <revision>
      <id>1072</id><timestamp>2018-03-04T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Buckinghamshire''' is a county of [[England]].</text>
    </revision>
  </page>
  <page>
    <title>Government Communications Headquarters</title><ns>0</ns><id>73</id>
    <revision>
      <id>1073</id><timestamp>2018-04-13T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Government Communications Headquarters''' is the British agency for signals intelligence.

== History ==
It began in 1919 as the Government Code and Cypher School.</text>
    </revision>
  </page>
  <page>
    <title>Gordon Welchman</title><ns>0</ns><id>74</id>
    <revision>
      <id>1074</id><timestamp>2018-03-18T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Gordon Welchman''' was a codebreaker of [[Bletchley Park]].</text>
    </revision>
  </page>
  <page>
    <title>Poland</title><ns>0</ns><id>75</id>
    <revision>
      <id>1075</id><timestamp>2018-01-17T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Poland''' is a country of central [[Europe]].</text>
    </revision>
  </page>
  <page>
    <title>Gjøa</title><ns>0</ns><id>76</id>
    <revision>
      <id>1076</id><timestamp>2018-01-16T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Gjøa''' was the first ship to sail the whole [[Northwest Passage]].</text>
    </revision>
  </page>
  <page>
    <title>Northwest Passage</title><ns>0</ns><id>77</id>
    <revision>
      <id>1077</id><timestamp>2018-03-25T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Northwest Passage''' is a sea route north of [[Canada]].</text>
    </revision>
  </page>
  <page>
    <title>Antarctica</title><ns>0</ns><id>78</id>
    <revision>
      <id>1078</id><timestamp>2018-01-04T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Antarctica''' is the continent around the [[South Pole]].</text>
    </revision>
  </page>
  <page>
    <title>South Pole</title><ns>0</ns><id>79</id>
    <revision>
      <id>1079</id><timestamp>2018-01-13T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''South Pole''' is the southernmost point of the [[Earth]].</text>
    </revision>
  </page>
  <page>
    <title>Amundsen (crater)</title><ns>0</ns><id>80</id>
    <revision>
      <id>1080</id><timestamp>2018-01-11T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Amundsen''' is a crater near the south pole of the [[Moon]].</text>
    </revision>
  </page>
  <page>
    <title>Oslo</title><ns>0</ns><id>81</id>
    <revision>
      <id>1081</id><timestamp>2018-01-11T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Oslo''' is the capital of [[Norway]], once called Christiania.</text>
    </revision>
  </page>
  <page>
    <title>Freetown Christiania</title><ns>0</ns><id>82</id>
    <revision>
      <id>1082</id><timestamp>2018-04-21T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Freetown Christiania''' is a commune in Copenhagen.</text>
    </revision>
  </page>
  <page>
    <title>Greenland</title><ns>0</ns><id>83</id>
    <revision>
      <id>1083</id><timestamp>2018-03-06T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Greenland''' is the largest island in the world.</text>
    </revision>
  </page>
  <page>
    <title>Arctic Ocean</title><ns>0</ns><id>84</id>
    <revision>
      <id>1084</id><timestamp>2018-02-23T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Arctic Ocean''' is the ocean around the North Pole.</text>
    </revision>
  </page>
  <page>
    <title>League of Nations</title><ns>0</ns><id>85</id>
    <revision>
      <id>1085</id><timestamp>2018-02-25T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''League of Nations''' was the forerunner of the United Nations.</text>
    </revision>
  </page>
  <page>
    <title>Nobel Peace Prize</title><ns>0</ns><id>86</id>
    <revision>
      <id>1086</id><timestamp>2018-03-05T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Nobel Peace Prize''' is a prize given each year in [[Oslo]].</text>
    </revision>
  </page>
  <page>
    <title>Colin Archer</title><ns>0</ns><id>87</id>
    <revision>
      <id>1087</id><timestamp>2018-01-19T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Colin Archer''' was a shipbuilder of [[Larvik]].</text>
    </revision>
  </page>
  <page>
    <title>Larvik</title><ns>0</ns><id>88</id>
    <revision>
      <id>1088</id><timestamp>2018-03-23T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Larvik''' is a town on the coast of [[Norway]].</text>
    </revision>
  </page>
  <page>
    <title>Otto Sverdrup</title><ns>0</ns><id>89</id>
    <revision>
      <id>1089</id><timestamp>2018-04-03T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Otto Sverdrup''' was a Norwegian sea captain and explorer.</text>
    </revision>
  </page>
  <page>
    <title>Fram Museum</title><ns>0</ns><id>90</id>
    <revision>
      <id>1090</id><timestamp>2018-03-05T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Fram Museum''' is a museum of polar travel in [[Oslo]].</text>
    </revision>
  </page>
  <page>
    <title>Canada</title><ns>0</ns><id>91</id>
    <revision>
      <id>1091</id><timestamp>2018-03-22T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Canada''' is a country of North America.</text>
    </revision>
  </page>
  <page>
    <title>Royal Navy</title><ns>0</ns><id>92</id>
    <revision>
      <id>1092</id><timestamp>2018-01-21T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Royal Navy''' is the navy of the [[United Kingdom]].</text>
    </revision>
  </page>
  <page>
    <title>Terra Nova Expedition</title><ns>0</ns><id>93</id>
    <revision>
      <id>1093</id><timestamp>2018-02-04T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Terra Nova Expedition''' was the British journey to [[Antarctica]] of 1910 to 1913.</text>
    </revision>
  </page>
  <page>
    <title>Ross Ice Shelf</title><ns>0</ns><id>94</id>
    <revision>
      <id>1094</id><timestamp>2018-01-23T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Ross Ice Shelf''' is the largest ice shelf of [[Antarctica]].</text>
    </revision>
  </page>
  <page>
    <title>Peter Scott</title><ns>0</ns><id>95</id>
    <revision>
      <id>1095</id><timestamp>2018-03-19T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Peter Scott''' was a British naturalist and painter.</text>
    </revision>
  </page>
  <page>
    <title>Ireland</title><ns>0</ns><id>96</id>
    <revision>
      <id>1096</id><timestamp>2018-04-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Ireland''' is an island west of Great Britain.</text>
    </revision>
  </page>
  <page>
    <title>Republic of Ireland</title><ns>0</ns><id>97</id>
    <revision>
      <id>1097</id><timestamp>2018-01-19T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Republic of Ireland''' is a state that covers most of [[Ireland]].</text>
    </revision>
  </page>
  <page>
    <title>County Kildare</title><ns>0</ns><id>98</id>
    <revision>
      <id>1098</id><timestamp>2018-04-07T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''County Kildare''' is a county in the east of [[Ireland]].</text>
    </revision>
  </page>
  <page>
    <title>Endurance (1912 ship)</title><ns>0</ns><id>99</id>
    <revision>
      <id>1099</id><timestamp>2018-03-05T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Endurance''' was a ship lost in the [[Weddell Sea]] in 1915.</text>
    </revision>
  </page>
  <page>
    <title>Weddell Sea</title><ns>0</ns><id>100</id>
    <revision>
      <id>1100</id><timestamp>2018-03-10T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Weddell Sea''' is a sea off [[Antarctica]].</text>
    </revision>
  </page>
  <page>
    <title>South Georgia Island</title><ns>0</ns><id>101</id>
    <revision>
      <id>1101</id><timestamp>2018-01-12T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''South Georgia Island''' is an island in the southern [[Atlantic Ocean]].</text>
    </revision>
  </page>
  <page>
    <title>Telemark</title><ns>0</ns><id>102</id>
    <revision>
      <id>1102</id><timestamp>2018-03-08T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Telemark''' is a county of southern [[Norway]].</text>
    </revision>
  </page>
  <page>
    <title>Telemark skiing</title><ns>0</ns><id>103</id>
    <revision>
      <id>1103</id><timestamp>2018-04-09T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Telemark skiing''' is a way of skiing with a free heel.</text>
    </revision>
  </page>
  <page>
    <title>Morgedal</title><ns>0</ns><id>104</id>
    <revision>
      <id>1104</id><timestamp>2018-03-20T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Morgedal''' is a village in [[Telemark]].</text>
    </revision>
  </page>
  <page>
    <title>Soviet Union</title><ns>0</ns><id>105</id>
    <revision>
      <id>1105</id><timestamp>2018-04-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Soviet Union''' was the socialist state of 1922 to 1991 that was governed from [[Moscow]].</text>
    </revision>
  </page>
  <page>
    <title>Baikonur Cosmodrome</title><ns>0</ns><id>106</id>
    <revision>
      <id>1106</id><timestamp>2018-04-24T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Baikonur Cosmodrome''' is a launch site in Kazakhstan.</text>
    </revision>
  </page>
  <page>
    <title>Baikonur</title><ns>0</ns><id>107</id>
    <revision>
      <id>1107</id><timestamp>2018-03-05T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Baikonur''' is a town beside the [[Baikonur Cosmodrome]].</text>
    </revision>
  </page>
  <page>
    <title>Vostok 1</title><ns>0</ns><id>108</id>
    <revision>
      <id>1108</id><timestamp>2018-01-27T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Vostok 1''' was the first space flight with a person on board.</text>
    </revision>
  </page>
  <page>
    <title>Vostok 5</title><ns>0</ns><id>109</id>
    <revision>
      <id>1109</id><timestamp>2018-02-02T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Vostok 5''' was the space flight of [[Valery Bykovsky]] in 1963.</text>
    </revision>
  </page>
  <page>
    <title>Vostok 6</title><ns>0</ns><id>110</id>
    <revision>
      <id>1110</id><timestamp>2018-04-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Vostok 6''' was the space flight of [[Valentina Tereshkova]] in 1963.</text>
    </revision>
  </page>
  <page>
    <title>Earth</title><ns>0</ns><id>111</id>
    <revision>
      <id>1111</id><timestamp>2018-01-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Earth''' is the third planet from the Sun.</text>
    </revision>
  </page>
  <page>
    <title>Moon</title><ns>0</ns><id>112</id>
    <revision>
      <id>1112</id><timestamp>2018-03-01T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Moon''' is the natural satellite of the [[Earth]].</text>
    </revision>
  </page>
  <page>
    <title>Mars</title><ns>0</ns><id>113</id>
    <revision>
      <id>1113</id><timestamp>2018-02-16T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Mars''' is the fourth planet from the Sun.</text>
    </revision>
  </page>
  <page>
    <title>Mars (mythology)</title><ns>0</ns><id>114</id>
    <revision>
      <id>1114</id><timestamp>2018-04-05T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Mars''' is the Roman god of war.</text>
    </revision>
  </page>
  <page>
    <title>Moscow</title><ns>0</ns><id>115</id>
    <revision>
      <id>1115</id><timestamp>2018-02-01T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Moscow''' is the capital of [[Russia]].</text>
    </revision>
  </page>
  <page>
    <title>Russia</title><ns>0</ns><id>116</id>
    <revision>
      <id>1116</id><timestamp>2018-04-03T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Russia''' is a country of eastern [[Europe]] and northern Asia.</text>
    </revision>
  </page>
  <page>
    <title>Russian Empire</title><ns>0</ns><id>117</id>
    <revision>
      <id>1117</id><timestamp>2018-02-04T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Russian Empire''' was the state that the Russian emperors ruled until 1917.</text>
    </revision>
  </page>
  <page>
    <title>State Duma</title><ns>0</ns><id>118</id>
    <revision>
      <id>1118</id><timestamp>2018-02-25T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''State Duma''' is the lower house of parliament in [[Russia]].</text>
    </revision>
  </page>
  <page>
    <title>Ohio</title><ns>0</ns><id>119</id>
    <revision>
      <id>1119</id><timestamp>2018-01-26T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Ohio''' is a state of the [[United States]].</text>
    </revision>
  </page>
  <page>
    <title>United States Navy</title><ns>0</ns><id>120</id>
    <revision>
      <id>1120</id><timestamp>2018-03-13T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''United States Navy''' is the navy of the [[United States]].</text>
    </revision>
  </page>
  <page>
    <title>Korean War</title><ns>0</ns><id>121</id>
    <revision>
      <id>1121</id><timestamp>2018-02-16T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Korean War''' was the war of 1950 to 1953 in Korea.</text>
    </revision>
  </page>
  <page>
    <title>Purdue University</title><ns>0</ns><id>122</id>
    <revision>
      <id>1122</id><timestamp>2018-03-19T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Purdue University''' is a public university in Indiana.</text>
    </revision>
  </page>
  <page>
    <title>Apollo 11</title><ns>0</ns><id>123</id>
    <revision>
      <id>1123</id><timestamp>2018-03-06T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Apollo 11''' was the flight that first landed people on the [[Moon]].</text>
    </revision>
  </page>
  <page>
    <title>Apollo program</title><ns>0</ns><id>124</id>
    <revision>
      <id>1124</id><timestamp>2018-02-13T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Apollo program''' was the [[NASA]] project that landed people on the [[Moon]].</text>
    </revision>
  </page>
  <page>
    <title>Apollo Lunar Module</title><ns>0</ns><id>125</id>
    <revision>
      <id>1125</id><timestamp>2018-03-19T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Apollo Lunar Module''' was the landing craft of the [[Apollo program]].</text>
    </revision>
  </page>
  <page>
    <title>Florida</title><ns>0</ns><id>126</id>
    <revision>
      <id>1126</id><timestamp>2018-02-11T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Florida''' is a state in the south-east of the [[United States]].</text>
    </revision>
  </page>
  <page>
    <title>Texas</title><ns>0</ns><id>127</id>
    <revision>
      <id>1127</id><timestamp>2018-04-07T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Texas''' is a state in the south of the [[United States]].</text>
    </revision>
  </page>
  <page>
    <title>Houston</title><ns>0</ns><id>128</id>
    <revision>
      <id>1128</id><timestamp>2018-02-03T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Houston''' is the largest city of [[Texas]].</text>
    </revision>
  </page>
  <page>
    <title>Sam Houston</title><ns>0</ns><id>129</id>
    <revision>
      <id>1129</id><timestamp>2018-02-21T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Sam Houston''' was the first elected president of the Republic of Texas.</text>
    </revision>
  </page>
  <page>
    <title>Jim Lovell</title><ns>0</ns><id>130</id>
    <revision>
      <id>1130</id><timestamp>2018-03-21T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Jim Lovell''' is the astronaut who commanded [[Apollo 13]].</text>
    </revision>
  </page>
  <page>
    <title>Bernard Lovell</title><ns>0</ns><id>131</id>
    <revision>
      <id>1131</id><timestamp>2018-04-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Bernard Lovell''' was an English radio astronomer.</text>
    </revision>
  </page>
  <page>
    <title>Jack Swigert</title><ns>0</ns><id>132</id>
    <revision>
      <id>1132</id><timestamp>2018-02-25T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Jack Swigert''' was an astronaut of [[Apollo 13]].</text>
    </revision>
  </page>
  <page>
    <title>Fred Haise</title><ns>0</ns><id>133</id>
    <revision>
      <id>1133</id><timestamp>2018-03-24T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Fred Haise''' is an astronaut of [[Apollo 13]].</text>
    </revision>
  </page>
  <page>
    <title>Pacific Ocean</title><ns>0</ns><id>134</id>
    <revision>
      <id>1134</id><timestamp>2018-01-24T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Pacific Ocean''' is the largest ocean.</text>
    </revision>
  </page>
  <page>
    <title>Atlantic Ocean</title><ns>0</ns><id>135</id>
    <revision>
      <id>1135</id><timestamp>2018-01-26T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Atlantic Ocean''' is the ocean between the Americas and [[Europe]] and Africa.</text>
    </revision>
  </page>
  <page>
    <title>Tom Hanks</title><ns>0</ns><id>136</id>
    <revision>
      <id>1136</id><timestamp>2018-03-08T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Tom Hanks''' is an American actor.</text>
    </revision>
  </page>
  <page>
    <title>Kevin Bacon</title><ns>0</ns><id>137</id>
    <revision>
      <id>1137</id><timestamp>2018-04-09T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Kevin Bacon''' is an American actor.</text>
    </revision>
  </page>
  <page>
    <title>Ron Howard</title><ns>0</ns><id>138</id>
    <revision>
      <id>1138</id><timestamp>2018-02-21T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Ron Howard''' is an American film director.</text>
    </revision>
  </page>
  <page>
    <title>Universal Pictures</title><ns>0</ns><id>139</id>
    <revision>
      <id>1139</id><timestamp>2018-01-12T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Universal Pictures''' is an American film studio.</text>
    </revision>
  </page>
  <page>
    <title>Academy Awards</title><ns>0</ns><id>140</id>
    <revision>
      <id>1140</id><timestamp>2018-03-05T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Academy Awards''' are the yearly prizes of the American film industry.</text>
    </revision>
  </page>
  <page>
    <title>Dwight D. Eisenhower</title><ns>0</ns><id>141</id>
    <revision>
      <id>1141</id><timestamp>2018-03-10T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Dwight D. Eisenhower''' was the 34th president of the [[United States]].</text>
    </revision>
  </page>
  <page>
    <title>Sputnik 1</title><ns>0</ns><id>142</id>
    <revision>
      <id>1142</id><timestamp>2018-03-08T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Sputnik 1''' was the first artificial satellite.</text>
    </revision>
  </page>
  <page>
    <title>Washington, D.C.</title><ns>0</ns><id>143</id>
    <revision>
      <id>1143</id><timestamp>2018-03-19T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Washington, D.C.''' is the capital of the [[United States]].</text>
    </revision>
  </page>
  <page>
    <title>Washington (state)</title><ns>0</ns><id>144</id>
    <revision>
      <id>1144</id><timestamp>2018-01-17T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Washington''' is a state on the [[Pacific Ocean|Pacific]] coast.</text>
    </revision>
  </page>
  <page>
    <title>George Washington</title><ns>0</ns><id>145</id>
    <revision>
      <id>1145</id><timestamp>2018-01-09T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''George Washington''' was the first president of the [[United States]].</text>
    </revision>
  </page>
  <page>
    <title>Viking program</title><ns>0</ns><id>146</id>
    <revision>
      <id>1146</id><timestamp>2018-04-14T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Viking program''' was the [[NASA]] project that landed two probes on [[Mars]].</text>
    </revision>
  </page>
  <page>
    <title>Cape Canaveral Air Force Station</title><ns>0</ns><id>147</id>
    <revision>
      <id>1147</id><timestamp>2018-01-23T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Cape Canaveral Air Force Station''' is a launch site in [[Florida]].</text>
    </revision>
  </page>
  <page>
    <title>Cape Canaveral</title><ns>0</ns><id>148</id>
    <revision>
      <id>1148</id><timestamp>2018-02-26T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Cape Canaveral''' is a headland in [[Florida]].</text>
    </revision>
  </page>
  <page>
    <title>Titan IIIE</title><ns>0</ns><id>149</id>
    <revision>
      <id>1149</id><timestamp>2018-02-03T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Titan IIIE''' was an American rocket of the 1970s.</text>
    </revision>
  </page>
  <page>
    <title>Utopia Planitia</title><ns>0</ns><id>150</id>
    <revision>
      <id>1150</id><timestamp>2018-03-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Utopia Planitia''' is a plain on [[Mars]].</text>
    </revision>
  </page>
  <page>
    <title>Chryse Planitia</title><ns>0</ns><id>151</id>
    <revision>
      <id>1151</id><timestamp>2018-03-09T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Chryse Planitia''' is a plain on [[Mars]].</text>
    </revision>
  </page>
  <page>
    <title>River Cam</title><ns>0</ns><id>152</id>
    <revision>
      <id>1152</id><timestamp>2018-02-02T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''River Cam''' is a river of eastern [[England]].</text>
    </revision>
  </page>
  <page>
    <title>Cambridgeshire</title><ns>0</ns><id>153</id>
    <revision>
      <id>1153</id><timestamp>2018-04-17T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Cambridgeshire''' is a county of eastern [[England]].</text>
    </revision>
  </page>
  <page>
    <title>Oxford</title><ns>0</ns><id>154</id>
    <revision>
      <id>1154</id><timestamp>2018-04-06T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Oxford''' is a city on the Thames in [[England]].</text>
    </revision>
  </page>
  <page>
    <title>University of Oxford</title><ns>0</ns><id>155</id>
    <revision>
      <id>1155</id><timestamp>2018-02-16T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''University of Oxford''' is the oldest university in [[England]].</text>
    </revision>
  </page>
  <page>
    <title>Massachusetts</title><ns>0</ns><id>156</id>
    <revision>
      <id>1156</id><timestamp>2018-01-05T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Massachusetts''' is a state in the north-east of the [[United States]].</text>
    </revision>
  </page>
  <page>
    <title>Boston</title><ns>0</ns><id>157</id>
    <revision>
      <id>1157</id><timestamp>2018-02-17T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Boston''' is the capital of [[Massachusetts]].</text>
    </revision>
  </page>
  <page>
    <title>Charles River</title><ns>0</ns><id>158</id>
    <revision>
      <id>1158</id><timestamp>2018-02-09T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Charles River''' is a river that meets the sea at [[Boston]].</text>
    </revision>
  </page>
  <page>
    <title>Harvard University</title><ns>0</ns><id>159</id>
    <revision>
      <id>1159</id><timestamp>2018-03-09T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Harvard University''' is a private university in [[Cambridge, Massachusetts|Cambridge]], Massachusetts.</text>
    </revision>
  </page>
  <page>
    <title>American Civil War</title><ns>0</ns><id>160</id>
    <revision>
      <id>1160</id><timestamp>2018-01-12T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''American Civil War''' was the war of 1861 to 1865 within the [[United States]].</text>
    </revision>
  </page>
  <page>
    <title>Georgia (country)</title><ns>0</ns><id>161</id>
    <revision>
      <id>1161</id><timestamp>2018-02-07T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Georgia''' is a country of the [[Caucasus]], whose capital is [[Tbilisi]].</text>
    </revision>
  </page>
  <page>
    <title>Georgia (U.S. state)</title><ns>0</ns><id>162</id>
    <revision>
      <id>1162</id><timestamp>2018-03-08T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Georgia''' is a state of the [[United States]], whose capital is [[Atlanta]].</text>
    </revision>
  </page>
  <page>
    <title>Caucasus</title><ns>0</ns><id>163</id>
    <revision>
      <id>1163</id><timestamp>2018-04-10T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Caucasus''' is the region between the [[Black Sea]] and the [[Caspian Sea]].</text>
    </revision>
  </page>
  <page>
    <title>Transcaucasia</title><ns>0</ns><id>164</id>
    <revision>
      <id>1164</id><timestamp>2018-01-14T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Transcaucasia''' is the southern part of the [[Caucasus]].</text>
    </revision>
  </page>
  <page>
    <title>Turkey</title><ns>0</ns><id>165</id>
    <revision>
      <id>1165</id><timestamp>2018-02-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Turkey''' is a country in western Asia and south-eastern [[Europe]].</text>
    </revision>
  </page>
  <page>
    <title>Turkey (bird)</title><ns>0</ns><id>166</id>
    <revision>
      <id>1166</id><timestamp>2018-03-23T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Turkey''' is a large bird of the Americas.</text>
    </revision>
  </page>
  <page>
    <title>Armenia</title><ns>0</ns><id>167</id>
    <revision>
      <id>1167</id><timestamp>2018-03-25T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Armenia''' is a landlocked country of the [[Caucasus]].</text>
    </revision>
  </page>
  <page>
    <title>Azerbaijan</title><ns>0</ns><id>168</id>
    <revision>
      <id>1168</id><timestamp>2018-01-13T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Azerbaijan''' is a country on the [[Caspian Sea]].</text>
    </revision>
  </page>
  <page>
    <title>Caspian Sea</title><ns>0</ns><id>169</id>
    <revision>
      <id>1169</id><timestamp>2018-03-27T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Caspian Sea''' is the largest inland body of water.</text>
    </revision>
  </page>
  <page>
    <title>Black Sea</title><ns>0</ns><id>170</id>
    <revision>
      <id>1170</id><timestamp>2018-02-25T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Black Sea''' is a sea between [[Europe]] and Asia.</text>
    </revision>
  </page>
  <page>
    <title>Adjara</title><ns>0</ns><id>171</id>
    <revision>
      <id>1171</id><timestamp>2018-02-20T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Adjara''' is an autonomous republic of [[Georgia (country)|Georgia]].</text>
    </revision>
  </page>
  <page>
    <title>Ottoman Empire</title><ns>0</ns><id>172</id>
    <revision>
      <id>1172</id><timestamp>2018-03-20T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Ottoman Empire''' was the empire that was ruled from Constantinople until 1922.</text>
    </revision>
  </page>
  <page>
    <title>Baku</title><ns>0</ns><id>173</id>
    <revision>
      <id>1173</id><timestamp>2018-03-13T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Baku''' is the capital of [[Azerbaijan]].</text>
    </revision>
  </page>
  <page>
    <title>Martin Luther King Jr.</title><ns>0</ns><id>174</id>
    <revision>
      <id>1174</id><timestamp>2018-01-23T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Martin Luther King Jr.''' was a leader of the American civil rights movement.</text>
    </revision>
  </page>
  <page>
    <title>The Coca-Cola Company</title><ns>0</ns><id>175</id>
    <revision>
      <id>1175</id><timestamp>2018-04-17T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''The Coca-Cola Company''' is a maker of soft drinks.</text>
    </revision>
  </page>
  <page>
    <title>Coca-Cola</title><ns>0</ns><id>176</id>
    <revision>
      <id>1176</id><timestamp>2018-03-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Coca-Cola''' is a soft drink.</text>
    </revision>
  </page>
  <page>
    <title>James Oglethorpe</title><ns>0</ns><id>177</id>
    <revision>
      <id>1177</id><timestamp>2018-04-27T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''James Oglethorpe''' was the founder of the colony of Georgia.</text>
    </revision>
  </page>
  <page>
    <title>William Tecumseh Sherman</title><ns>0</ns><id>178</id>
    <revision>
      <id>1178</id><timestamp>2018-01-05T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''William Tecumseh Sherman''' was a Union general of the [[American Civil War]].</text>
    </revision>
  </page>
  <page>
    <title>Europe</title><ns>0</ns><id>179</id>
    <revision>
      <id>1179</id><timestamp>2018-01-27T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Europe''' is the continent west of Asia.</text>
    </revision>
  </page>
  <page>
    <title>Volga River</title><ns>0</ns><id>180</id>
    <revision>
      <id>1180</id><timestamp>2018-02-26T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Volga River''' is the longest river in [[Europe]].</text>
    </revision>
  </page>
  <page>
    <title>Vienna</title><ns>0</ns><id>181</id>
    <revision>
      <id>1181</id><timestamp>2018-02-25T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Vienna''' is the capital of Austria.</text>
    </revision>
  </page>
  <page>
    <title>Budapest</title><ns>0</ns><id>182</id>
    <revision>
      <id>1182</id><timestamp>2018-04-03T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Budapest''' is the capital of Hungary.</text>
    </revision>
  </page>
  <page>
    <title>Romania</title><ns>0</ns><id>183</id>
    <revision>
      <id>1183</id><timestamp>2018-04-10T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Romania''' is a country on the [[Black Sea]].</text>
    </revision>
  </page>
  <page>
    <title>France</title><ns>0</ns><id>184</id>
    <revision>
      <id>1184</id><timestamp>2018-03-22T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''France''' is a country of western [[Europe]].</text>
    </revision>
  </page>
  <page>
    <title>Switzerland</title><ns>0</ns><id>185</id>
    <revision>
      <id>1185</id><timestamp>2018-03-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Switzerland''' is a country in the [[Alps]].</text>
    </revision>
  </page>
  <page>
    <title>Alps</title><ns>0</ns><id>186</id>
    <revision>
      <id>1186</id><timestamp>2018-01-24T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Alps''' are a mountain range of [[Europe]].</text>
    </revision>
  </page>
  <page>
    <title>Basel</title><ns>0</ns><id>187</id>
    <revision>
      <id>1187</id><timestamp>2018-03-24T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Basel''' is a city in [[Switzerland]].</text>
    </revision>
  </page>
  <page>
    <title>Cologne</title><ns>0</ns><id>188</id>
    <revision>
      <id>1188</id><timestamp>2018-04-11T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Cologne''' is a city in [[Germany]].</text>
    </revision>
  </page>
  <page>
    <title>Netherlands</title><ns>0</ns><id>189</id>
    <revision>
      <id>1189</id><timestamp>2018-04-08T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''Netherlands''' is a country on the [[North Sea]].</text>
    </revision>
  </page>
  <page>
    <title>North Sea</title><ns>0</ns><id>190</id>
    <revision>
      <id>1190</id><timestamp>2018-03-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">The '''North Sea''' is the sea east of Great Britain.</text>
    </revision>
  </page>
  <page>
    <title>Georgia</title><ns>0</ns><id>191</id>
    <revision>
      <id>1191</id><timestamp>2018-03-26T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Georgia''' may refer to:
* [[Georgia (country)]], a country of the Caucasus, whose capital is Tbilisi
* [[Georgia (U.S. state)]], a state of the United States, whose capital is Atlanta

{{disambiguation}}</text>
    </revision>
  </page>
  <page>
    <title>Cambridge (disambiguation)</title><ns>0</ns><id>192</id>
    <revision>
      <id>1192</id><timestamp>2018-01-19T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Cambridge''' may refer to:
* [[Cambridge]]
* [[Cambridge, Massachusetts]]
* [[University of Cambridge]], an English university founded in 1209

{{disambiguation}}</text>
    </revision>
  </page>
  <page>
    <title>Enigma</title><ns>0</ns><id>193</id>
    <revision>
      <id>1193</id><timestamp>2018-01-24T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Enigma''' may refer to:
* [[Enigma machine]], a German cipher device with rotors
* [[Enigma Variations]], an orchestral work by Edward Elgar

{{disambiguation}}</text>
    </revision>
  </page>
  <page>
    <title>Washington</title><ns>0</ns><id>194</id>
    <revision>
      <id>1194</id><timestamp>2018-03-26T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Washington''' may refer to:
* [[George Washington]], the first president of the United States
* [[Washington (state)]], a state on the Pacific coast
* [[Washington, D.C.]], the capital of the United States

{{disambiguation}}</text>
    </revision>
  </page>
  <page>
    <title>Colossus</title><ns>0</ns><id>195</id>
    <revision>
      <id>1195</id><timestamp>2018-01-22T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Colossus''' may refer to:
* [[Colossus of Rhodes]], a lost statue of the Greek sun god
* [[Colossus computer]]

{{disambiguation}}</text>
    </revision>
  </page>
  <page>
    <title>British</title><ns>0</ns><id>196</id>
    <revision>
      <id>1196</id><timestamp>2018-04-25T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''British''' may refer to:
* [[United Kingdom]], a country of north-western Europe, whose people are called British
* [[British Empire]], the lands once ruled by the United Kingdom

{{disambiguation}}</text>
    </revision>
  </page>
  <page>
    <title>English</title><ns>0</ns><id>197</id>
    <revision>
      <id>1197</id><timestamp>2018-01-10T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''English''' may refer to:
* [[England]], a country of the United Kingdom, home of the English
* [[English language]], a Germanic language that arose in England

{{disambiguation}}</text>
    </revision>
  </page>
  <page>
    <title>Norwegian</title><ns>0</ns><id>198</id>
    <revision>
      <id>1198</id><timestamp>2018-03-27T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Norwegian''' may refer to:
* [[Norway]], a country of northern Europe, home of the Norwegian people
* [[Norwegian language]], the main language of Norway

{{disambiguation}}</text>
    </revision>
  </page>
  <page>
    <title>Amundsen (disambiguation)</title><ns>0</ns><id>199</id>
    <revision>
      <id>1199</id><timestamp>2018-04-02T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Amundsen''' may refer to:
* [[Roald Amundsen]]
* [[Amundsen (crater)]], a crater near the south pole of the Moon

{{disambiguation}}</text>
    </revision>
  </page>
  <page>
    <title>Lovell</title><ns>0</ns><id>200</id>
    <revision>
      <id>1200</id><timestamp>2018-04-19T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''Lovell''' may refer to:
* [[Bernard Lovell]], an English radio astronomer
* [[Jim Lovell]], the astronaut who commanded Apollo 13

{{disambiguation}}</text>
    </revision>
  </page>
  <page>
    <title>King's College</title><ns>0</ns><id>201</id>
    <revision>
      <id>1201</id><timestamp>2018-04-19T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">'''King's College''' may refer to:
* [[King's College, Cambridge]], a college of the University of Cambridge
* [[King's College London]], a university in London

{{disambiguation}}</text>
    </revision>
  </page>
  <page>
    <title>U.S.</title><ns>0</ns><id>202</id><redirect title="United States" />
    <revision>
      <id>1202</id><timestamp>2018-03-01T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[United States]]</text>
    </revision>
  </page>
  <page>
    <title>USA</title><ns>0</ns><id>203</id><redirect title="United States" />
    <revision>
      <id>1203</id><timestamp>2018-01-11T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[United States]]</text>
    </revision>
  </page>
  <page>
    <title>United States of America</title><ns>0</ns><id>204</id><redirect title="United States" />
    <revision>
      <id>1204</id><timestamp>2018-02-17T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[United States]]</text>
    </revision>
  </page>
  <page>
    <title>UK</title><ns>0</ns><id>205</id><redirect title="United Kingdom" />
    <revision>
      <id>1205</id><timestamp>2018-03-04T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[United Kingdom]]</text>
    </revision>
  </page>
  <page>
    <title>Second World War</title><ns>0</ns><id>206</id><redirect title="World War II" />
    <revision>
      <id>1206</id><timestamp>2018-02-23T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[World War II]]</text>
    </revision>
  </page>
  <page>
    <title>Anne Isabella Milbanke</title><ns>0</ns><id>207</id><redirect title="Lady Byron" />
    <revision>
      <id>1207</id><timestamp>2018-01-08T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Lady Byron]]</text>
    </revision>
  </page>
  <page>
    <title>Colossus (computer)</title><ns>0</ns><id>208</id><redirect title="Colossus computer" />
    <revision>
      <id>1208</id><timestamp>2018-03-24T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Colossus computer]]</text>
    </revision>
  </page>
  <page>
    <title>LEO I</title><ns>0</ns><id>209</id><redirect title="LEO (computer)" />
    <revision>
      <id>1209</id><timestamp>2018-02-17T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[LEO (computer)]]</text>
    </revision>
  </page>
  <page>
    <title>GCHQ</title><ns>0</ns><id>210</id><redirect title="Government Communications Headquarters" />
    <revision>
      <id>1210</id><timestamp>2018-03-10T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Government Communications Headquarters]]</text>
    </revision>
  </page>
  <page>
    <title>Government Code and Cypher School</title><ns>0</ns><id>211</id><redirect title="Government Communications Headquarters" />
    <revision>
      <id>1211</id><timestamp>2018-02-11T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Government Communications Headquarters#History]]</text>
    </revision>
  </page>
  <page>
    <title>Christiania, Norway</title><ns>0</ns><id>212</id><redirect title="Kristiania" />
    <revision>
      <id>1212</id><timestamp>2018-04-12T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Kristiania]]</text>
    </revision>
  </page>
  <page>
    <title>Kristiania</title><ns>0</ns><id>213</id><redirect title="Oslo" />
    <revision>
      <id>1213</id><timestamp>2018-04-08T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Oslo]]</text>
    </revision>
  </page>
  <page>
    <title>U.S. Navy</title><ns>0</ns><id>214</id><redirect title="United States Navy" />
    <revision>
      <id>1214</id><timestamp>2018-03-19T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[United States Navy]]</text>
    </revision>
  </page>
  <page>
    <title>Lunar Module</title><ns>0</ns><id>215</id><redirect title="Apollo Lunar Module" />
    <revision>
      <id>1215</id><timestamp>2018-04-23T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Apollo Lunar Module]]</text>
    </revision>
  </page>
  <page>
    <title>USSR</title><ns>0</ns><id>216</id><redirect title="Soviet Union" />
    <revision>
      <id>1216</id><timestamp>2018-03-21T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Soviet Union]]</text>
    </revision>
  </page>
  <page>
    <title>Harvard</title><ns>0</ns><id>217</id><redirect title="Harvard University" />
    <revision>
      <id>1217</id><timestamp>2018-03-26T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Harvard University]]</text>
    </revision>
  </page>
  <page>
    <title>MIT</title><ns>0</ns><id>218</id><redirect title="Massachusetts Institute of Technology" />
    <revision>
      <id>1218</id><timestamp>2018-01-06T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Massachusetts Institute of Technology]]</text>
    </revision>
  </page>
  <page>
    <title>South Caucasus</title><ns>0</ns><id>219</id><redirect title="Transcaucasia" />
    <revision>
      <id>1219</id><timestamp>2018-03-22T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Transcaucasia]]</text>
    </revision>
  </page>
  <page>
    <title>Volga</title><ns>0</ns><id>220</id><redirect title="Volga River" />
    <revision>
      <id>1220</id><timestamp>2018-02-05T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Volga River]]</text>
    </revision>
  </page>
  <page>
    <title>Tiflis</title><ns>0</ns><id>221</id><redirect title="Tbilisi" />
    <revision>
      <id>1221</id><timestamp>2018-02-15T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Tbilisi]]</text>
    </revision>
  </page>
  <page>
    <title>Mtkvari</title><ns>0</ns><id>222</id><redirect title="Kura (river)" />
    <revision>
      <id>1222</id><timestamp>2018-04-07T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Kura (river)]]</text>
    </revision>
  </page>
  <page>
    <title>Byron</title><ns>0</ns><id>223</id><redirect title="Lord Byron" />
    <revision>
      <id>1223</id><timestamp>2018-04-06T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Lord Byron]]</text>
    </revision>
  </page>
  <page>
    <title>Babbage</title><ns>0</ns><id>224</id><redirect title="Charles Babbage" />
    <revision>
      <id>1224</id><timestamp>2018-01-27T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Charles Babbage]]</text>
    </revision>
  </page>
  <page>
    <title>Turing</title><ns>0</ns><id>225</id><redirect title="Alan Turing" />
    <revision>
      <id>1225</id><timestamp>2018-04-21T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Alan Turing]]</text>
    </revision>
  </page>
  <page>
    <title>National Aeronautics and Space Administration</title><ns>0</ns><id>226</id><redirect title="NASA" />
    <revision>
      <id>1226</id><timestamp>2018-03-01T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[NASA]]</text>
    </revision>
  </page>
  <page>
    <title>Electronic Delay Storage Automatic Calculator</title><ns>0</ns><id>227</id><redirect title="EDSAC" />
    <revision>
      <id>1227</id><timestamp>2018-02-13T12:00:00Z</timestamp><model>wikitext</model><format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[EDSAC]]</text>
    </revision>
  </page>
</mediawiki>
