"""All that the hub sends without being asked, by name."""

from typing import TypedDict

from kaboard.protocol.lobby import Lobby
from kaboard.protocol.people import ChatLine, Notice, Replacement, Retraction
from kaboard.protocol.tables import InboxNews, Invitation, State
from kaboard.protocol.tournaments import Projection, TournamentChanges, TournamentNews


class Failure(TypedDict):
    code: str
    message: str


class Notifications(TypedDict):
    """The parameters of each notification, by its name."""

    state: State
    lobby: Lobby
    """With only the keys that have changed."""
    chat: ChatLine
    retract: Retraction
    """What was said under this name is to be taken off the screen."""
    invited: Invitation
    inbox: InboxNews
    notice: Notice
    tournament: TournamentNews
    tournament_changes: TournamentChanges
    projector: Projection
    replaced: Replacement
    error: Failure
