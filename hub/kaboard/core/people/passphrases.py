"""Passphrases that the hub makes up, for people who have no private way to send it a password."""

import secrets

_LENGTH = 5
"""Each word is one of 128, so a passphrase has 35 bits."""
_WORDS = """
    acorn ant apple arrow bag bat bean bee bell bike bird boat book boot box bread brick bus cake
    camel cat chair chalk clock cloud coat coin corn crab crow cup desk dog door drum duck egg elk
    farm fern fish flag fork fox frog game gate goat gold grape hat hawk hill honey horse house ice
    ink jam jar key king kite lake lamp leaf lemon lion map melon milk mint moon moss mouse nest
    net oak olive otter owl panda park pen piano plum pond rice ring river robin rock roof rope
    rose salt sand seal sheep ship shoe sky snail snow sock soup spoon star swan tent tiger toast
    train tree tulip van wave web wheel wind wolf wool yak zebra cave lime moth pie
"""


def new_passphrase() -> str:
    return "-".join(secrets.choice(_WORDS.split()) for _ in range(_LENGTH))
