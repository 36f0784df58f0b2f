<score-timewise><measure number="1"><part id="a"><forward><duration>1</duration></forward>
<note><cue/><unpitched/><duration>0.5</duration></note></part><part id="b">
<note><pitch><step>G</step><octave>2</octave></pitch><duration>2</duration></note></part></measure></score-timewise>
