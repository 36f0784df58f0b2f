<score-partwise><work><work-title>Air</work-title></work><part id="a"><measure number="0">
<attributes><divisions>4</divisions><time><beats>2+1</beats><beat-type>4</beat-type></time>
<transpose number="1"><diatonic>-1</diatonic><chromatic>-2</chromatic></transpose></attributes>
<barline location="left"><repeat direction="forward"/></barline><sound segno="s"/>
<note><pitch><step>C</step><alter>1</alter><octave>4</octave></pitch><duration>4</duration><tie type="start"/></note>
</measure><measure number="1"><barline location="left"><ending number="1" type="start"/></barline>
<note><pitch><step>C</step><alter>1</alter><octave>4</octave></pitch><duration>5</duration><type>half</type><dot/>
<time-modification><actual-notes>7</actual-notes><normal-notes>3</normal-notes></time-modification><notations><tied type="stop"/></notations></note>
<note><chord/><unpitched/><duration>5</duration></note><backup><duration>5</duration></backup>
<note><grace/><unpitched/><voice>2</voice><staff>2</staff></note>
<barline><bar-style>light-heavy</bar-style><repeat direction="backward" times="3"/></barline>
</measure><measure><direction><sound dalsegno="s" tocoda="c"/></direction></measure></part>
<part id="b"><measure><note><rest/><duration>1</duration></note></measure></part></score-partwise>
