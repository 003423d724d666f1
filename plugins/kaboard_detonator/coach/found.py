"""The puzzles that `python -m tests.benchmarks.detonator_puzzles` found, easiest first.

Each is the bombs that both players start with, the game so far, and an answer.
"""

ESCAPES = (
    (1, "deal:nkbnnnrrrrrccrnnsrkbnrrbr roll:3,1 e+bomb:s e w e+bomb:s end roll:2,2 e end "
     "roll:1,3 s+bomb:e s+bomb:e w+bomb:c end roll:2,3 e s s+bomb:s end roll:1,4",
     "s w end"),
    (2, "deal:cnrrncrbnbnrnrnncrcncssrn roll:2,4 s+bomb:e e e w end roll:2,4 s s s e s n end "
     "roll:1,2 e w end roll:1,4 s e w w+spike end deal:snr roll:1,3 s w+bomb:c n+bomb:c end "
     "roll:1,1 n e end roll:4,2 e e s s+bomb:c end roll:1,4",
     "w s end"),
    (3, "deal:nccrnrnnbrccrrsrsnnnrrrnn roll:3,3 e+bomb:s s+bomb:e n+bomb:e e w end roll:3,4 s e "
     "e+bomb:s e+bomb:s w+bomb:c n end roll:2,3 s s s n end roll:2,2 s s s+bomb:e end roll:2,1"
     " w end roll:3,2 w+bomb:w w e+spike n end roll:3,4 n e e s n end roll:1,3",
     "s s end"),
    (3, "deal:srknkronrrsccrncbnrrbrrrr roll:2,2 e+bomb:s e+bomb:s end roll:4,2 s s e s n end "
     "roll:3,3 s s s+bomb:c+spike w s+spike end roll:3,1 w s s+bomb:c n+bomb:e end roll:1,4",
     "e n end"),
    (3, "deal:nbbrcknnronnnccrnnbrknnnn roll:1,3 e s s end roll:2,4 e e s n s n end roll:2,1 e e "
     "end roll:2,2 e e end roll:4,4 n s+bomb:c s+bomb:c n s+bomb:n n e end roll:4,1",
     "w w w end"),
    (1, "deal:bcksrrrnrbnrrnrrnnnknbrnn roll:3,1 e+bomb:s e+bomb:c e+bomb:c end roll:4,4 e w e e "
     "s+bomb:e e+bomb:e w+bomb:s end roll:2,3 w w e w end roll:1,3 n+bomb:c e+bomb:s e end "
     "roll:2,4",
     "s s s end"),
    (2, "deal:rnrrrrrrnrnncnnrsrrnbncsr roll:2,2 s+bomb:e s+bomb:c e end roll:4,3 e e s s end "
     "roll:2,4 s n s n w end roll:3,1 w s n+bomb:c e+bomb:c end roll:3,2",
     "e s s end"),
    (1, "deal:rkscnsrncocrbrnrnnrcrnsnn roll:4,4 e e w e s s n e end roll:4,3 e e s n w e e end "
     "roll:1,2 w s s end roll:2,3 s s e end roll:4,3 s e n n+bomb:c+spike w+bomb:c+spike end "
     "roll:1,3",
     "s s w end"),
    (2, "deal:nkcscrnnrornrrnbncrsrbbnc roll:3,2 e+bomb:s e+bomb:s e e end roll:4,2 e e+bomb:c "
     "e+bomb:e w s n end roll:4,2 w s w+spike end roll:1,3",
     "w s s s end"),
    (1, "deal:nrrnnbcnkronksnsnbcnrcrns roll:3,1 s+bomb:e e w+bomb:e e+bomb:c end roll:1,2 s n s "
     "end roll:4,3 e s s w+bomb:c w+bomb:c e s+bomb:w end roll:2,4",
     "e e e n end"),
)  # fmt: skip

TRAPS = (
    (0, "deal:ncrsnscnrrncncnnsbrrrnnrn roll:4,1 s e w e+spike n end roll:2,4 end roll:2,3 "
     "s+spike s s n end roll:1,4 end roll:2,3 s e n e end roll:4,3 end roll:1,2 w n w end "
     "roll:3,4 end roll:2,2",
     "e+bomb:c end"),
    (3, "deal:cnrrorsbnbrbrnnsnnsrnrrrk roll:2,3 end roll:3,3 e+bomb:s s+bomb:e w+bomb:e e+spike "
     "n end roll:1,4 end roll:3,2",
     "s+spike s end"),
    (3, "deal:nnrkrbbsbrrnbsrnrrcsrrrnc roll:3,2 s e e e s end roll:3,1 s e e s end roll:4,4 e s "
     "w+spike w e+spike end roll:2,1 n s e+bomb:c end roll:2,4 s e end deal:rcnnn roll:4,2",
     "s s+bomb:c end"),
    (3, "deal:rnssnnrnnrbrknrrrnbcrnrrn roll:3,3 e+bomb:s e+bomb:s w+bomb:s s+spike w end "
     "roll:4,2 end roll:3,3",
     "s+spike s end"),
    (2, "deal:ksrcrrnnronsrnnbrcnnncnrn roll:2,4 e+bomb:s s+bomb:e n s+spike s+spike w end "
     "roll:1,2 s end roll:3,4",
     "s+spike s end"),
    (0, "deal:rnbbnscnsbnnnrnnnrrocbnrs roll:4,3 s s n e+spike n s+spike end roll:2,4 end "
     "roll:1,4 s s s w end roll:1,4 end roll:3,4",
     "n n e+bomb:n end"),
    (0, "deal:cknrkcsrrsnrnrnnrbnrnbnnr roll:3,1 e s w end roll:4,3 e s n s n w end roll:3,3 "
     "e+spike n s+spike e s end roll:2,3 end roll:2,3 s n s n end roll:4,2 end roll:4,3",
     "w w s+bomb:n end"),
    (0, "deal:nsrncnnrrscnnncnbnsorrcnn roll:4,4 e s n s n s+spike w s+spike end roll:3,2 end "
     "roll:2,2 e s e s end roll:2,1 end roll:2,2 n e n e end roll:3,1 end roll:1,2 n n end "
     "roll:3,2 end roll:3,4",
     "w w e+bomb:w end"),
    (0, "deal:ncnnncnkbrsnssrbnnnbrnrnk roll:4,3 s s n e+spike n end roll:4,2 end roll:3,1 "
     "e+spike s s e end roll:3,2 end roll:3,2",
     "n n w e+bomb:w end"),
    (0, "deal:rnrcnosnrcrrnnnnrbnnnncsn roll:4,3 e s n e+spike e end roll:2,1 end roll:4,4 s s s "
     "s n s w end roll:2,2 end roll:4,4",
     "n n n w e+bomb:c end"),
    (3, "deal:rnnrrknsbrcskrncrnrncnsns roll:2,1 s s end roll:3,3 e s s s w end roll:3,3 e e s s "
     "w w end roll:2,1",
     "e+spike s+bomb:c end"),
    (3, "deal:rssnrnrbnnnrbrncncnrnorkr roll:1,4 e+bomb:s e+bomb:c s+spike s s+bomb:c end "
     "roll:3,2 s s s end roll:2,4 n s end deal:cnrnrrcnnn roll:3,3 n end roll:4,1 n n end "
     "roll:3,1 n n end roll:4,2 w w+spike s+spike e end roll:4,1 end roll:1,2",
     "w+bomb:n s+bomb:n end"),
    (1, "deal:ccrrnbkcnncnsbnrnrnnnsrnb roll:1,1 s s end roll:2,2 s e e end roll:3,4 e e e w w n "
     "n end roll:3,1 w w n end roll:1,3",
     "s+spike w+bomb:c end"),
    (1, "deal:knrncrnrscnnnrrrncrssbnnk roll:3,4 e+bomb:s s s s s n e end roll:2,1 e s end "
     "roll:3,4 n n e n s e end roll:3,3 e e n e end roll:1,2",
     "w+spike n+bomb:c end"),
    (3, "deal:rrnrbnnrrnnnsrsrnsrrkcnor roll:2,1 s+bomb:e e+bomb:s s+bomb:e end roll:1,4 s e e s "
     "end roll:1,2 s s end roll:1,4 s n w e+spike s end deal:sbkbnrrrb roll:2,3 n w e w e end "
     "roll:3,1 s+spike w w n+bomb:e end roll:1,1 end roll:3,1",
     "n+spike n+bomb:c end"),
    (3, "deal:nnrrbrsnnnnnrnrrncbcsrccs roll:1,3 e+bomb:s s+bomb:e s+bomb:e end roll:1,4 e s e s "
     "end roll:1,3 n s s e end deal:rkrkrnnnn roll:3,4 e s e s n s w+spike end roll:3,1",
     "e w+spike s+bomb:c end"),
    (0, "deal:nrcrsrnnrorrnrnnsnncsnkbc roll:3,1 e e end roll:1,3 e s e end roll:2,2 e s end "
     "roll:2,4 s s w e e e end roll:3,3 s s s e end roll:3,1",
     "w s n+spike e+bomb:c end"),
    (1, "deal:rrnrcbrrnnrnnnonbsrcnrrnc roll:4,3 s+bomb:e e s+bomb:w s+bomb:w e n+bomb:w end "
     "roll:2,3 s e s s end roll:4,4 s n+bomb:c+spike e+spike s e s end roll:4,4 s+bomb:e e e "
     "n+bomb:c e+bomb:c end roll:2,4",
     "w n+spike n+spike n end"),
    (0, "deal:rsncbrrcrbrrrsrrsnnnnsncc roll:3,1 e e s+spike end roll:4,1 e s s end roll:2,4 e s "
     "s s end roll:4,4 s e e n e+spike s s end roll:3,1 n+spike e end roll:4,1 end roll:2,1 "
     "end roll:2,4 end roll:4,2",
     "n+spike n s n+bomb:s end"),
    (1, "deal:nrnrrbcnnrrsrbrnrnncnrcnc roll:4,2 s+bomb:e e w+bomb:e e+bomb:s s n+bomb:c end "
     "roll:2,3 e e e end roll:2,1 s e end roll:2,2 s s s e end roll:1,1 s s end roll:4,1 w n s"
     " e s end deal:nbrsnsrrnrn roll:2,1 e n+bomb:c+spike e end roll:2,1 end roll:4,1",
     "w+spike n s n+bomb:c end"),
)  # fmt: skip
