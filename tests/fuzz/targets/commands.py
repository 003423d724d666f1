"""Lines that people type at a hub, through the whole text interface.

`@N` on a line hands the keyboard to person N, `@cut` drops their connection, and `@wait` lets
minutes pass. The computer answers at once, except after a line that ends in a space.
"""

import re

from wcwidth import width

from kaboard.settings import Limits
from kaboard_telnet.commands.catalogue import COMMANDS
from kaboard_telnet.drawing.layout import WIDTH
from tests.clients.telnet.people import Person
from tests.fuzz.common import AWKWARD_TEXT, assert_harmless, encoded, with_another_line
from tests.fuzz.memory_hub import RESUME_CODE, memory_hub

MAX_LINES = 30
_COLOUR_OR_PROMPT = re.compile(r"\x1b\[[0-9;]+m|^(> )+", re.MULTILINE)

_TWO_AT_A_TABLE = "ann;new boomboom size=4 1+2;@1;bob;join 1;@0;b3;@1;d2;@0;"
SEEDS = [
    script.replace(";", "\n").encode()
    for script in (
        "help;ann;;help;help new;games;rules detonator;opponents;tables;who;top boomboom;quit",
        "Женя;play boomboom size=5 vs easy;colour on;c3;hint;moves;undo;board;resign;rematch",
        "ann;new detonator start_bombs=2 vs me;e bomb c;done;yes;s end;no;record;replay 1 2;back",
        "ann;new detonator start_bombs=2 vs me;e bomb e" + ";end" * 5 + ";no;end;who;end;yes",
        "ann;new boomboom vs easy;d4 ;h8 ;board;rules;;new detonator second vs easy;table 1",
        f"{'名' * 20};say {'é日 ' * 99};{'x' * 600};new duel vs {'名' * 19};tables;who;d4",
        "ann;learn;c3;;b2;hint;back;next;learn detonator 4;s bomb e;puzzle 61;a1;;progress",
        "ann;new duel vs me;tiger;whale;resign;review;retry 1 0 vs easy;replay 1;retry",
        "ann;new duel;new boomboom;leave;@1;bob;join 1;resign;@0;;table 1;history;replay 1 9",
        "ann;new detonator players=4 second vs me bob random;@1;bob;play detonator;end;yes;leave",
        "ann;new duel vs me;moves;tiger;move whale;replay;next;;history;yell hi;say hi",
        "ann;register;word;@1;ANN;wrong;@wait;word;who;new boomboom vs eazy;leave;table 1",
        "ann;new detonator tournament vs me;e;back;log all;hint;rules;offer draw;games detonator",
        "ann;new detonator tournament vs me;record",
        "ann;new duel vs bob;@1;bob;@0;new duel vs bob;@1;inbox;accept 1;decline 2;accept",
        "ann;yell hi;@1;bob;chat;ignore ann;ignore;report ann rude;unignore ann;register;word",
        "ann;organise duel 1+0 swiss 2 rounds twice called Cup;enter;@1;bob;tournaments;enter 1;"
        "@0;tournament start;resign;pairings round 1;tournament correct 1 1-0;@wait;standings ann",
        "ann;organise boomboom size=4 5 min;tournament add random;enter;tournament 1 start;b3;"
        "tournament pause;withdraw;tournament resume;tournament remove ann;tournament end",
        "ann;organise duel round robin;tournament add easy;enter;tournament start;@cut;@wait;cy",
        "ann;new detonator vs me;chance;chance roll:4,1;peek 2;bell off;screen on;key;signout;yes",
        "ann;whoami;new duel vs me;share;@1;bob;tell ann hi;register;word;word;key forget;signout",
        _TWO_AT_A_TABLE + "draw;@1;decline;offer draw;@0;inbox;accept;log;review;say gg;chat",
        _TWO_AT_A_TABLE + "a3;undo;@1;decline;d4;undo;@0;undo;@2;cy;watch 1;say hi;tables",
        _TWO_AT_A_TABLE + "a3;@1;d4;@0;b1;@1;boom d4;@0;b1;rematch;@1;rematch;history;record 1",
        _TWO_AT_A_TABLE + f"@cut;@1;claim;@0;ann;{RESUME_CODE};@wait;new duel vs bob;table 1",
    )
]
WORDS = encoded(
    *(f"\n{name} " for name in COMMANDS),
    *("boomboom ", "detonator ", "duel ", "size=", "players=4 ", "setup=fair ", "5+3 ", "second "),
    *("vs ", "me ", "easy ", "hard:2s ", "ann ", "bob ", "\nyes\n", "\nd4\n", "\ne end\n"),
    *("start", "end", "add ", "remove ", "correct ", "1-0", "round ", "called ", "rolling ", "all"),
    *("\n@0\n", "\n@1\n", "\n@2\n", "\n@cut\n", "\n@wait\n", RESUME_CODE),
    *AWKWARD_TEXT,
)


def check(data):
    lines = [line[: Limits.line_bytes] for line in data.split(b"\n")[:MAX_LINES]]
    with memory_hub() as hub:
        people, speaker = {}, "@0"
        for line in (line.decode(errors="replace") for line in lines):
            if line in ("@0", "@1", "@2"):
                speaker = line
            elif line == "@wait":
                hub.pass_time(Limits.claim_seconds + 1)
            elif line != "@cut":
                people[speaker] = people.get(speaker) or Person(hub)
                check_screen(people[speaker].type(line))
                if not line.endswith(" "):
                    hub.finish_searches()
            if speaker in people and (line == "@cut" or people[speaker].ending):
                dismiss(people.pop(speaker))
        for person in people.values():
            check_screen(person.look())
            person.type("quit")
            for _ in range(MAX_LINES):  # wrong passwords are answered slowly
                if not person.ending:
                    hub.pass_time(Limits.claim_seconds)
                    hub.finish_searches()  # a hint may have been typed ahead
                    person.clock.advance(Limits.claim_seconds)
                    check_screen(person.look())
            assert person.ending, "quit did not end the conversation"
            dismiss(person)


def dismiss(person):
    person.drop()
    (failure,) = person.ending
    assert failure is None or failure.check("kaboard.errors.KaboardError"), failure


def check_screen(screen):
    for line in _COLOUR_OR_PROMPT.sub("", screen).split("\n"):
        assert_harmless(line)
        is_a_record = line.startswith(("options: ", "players: ", "result: "))
        assert width(line) <= WIDTH or is_a_record, f"too wide: {line!r}"


def mutate(data, rng):
    return with_another_line(data, SEEDS, rng)
