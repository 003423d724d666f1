"""What a game promises, as functions that take a `Moment` and raise `Fault`."""

from kaboard_kit.contract import (
    game,
    optional,
    rules,
    scenes,
    secrets,
    views,
)

AT_THE_START = (
    game.game_describes_itself,
    game.teams_hold_every_seat,
    game.pictures_are_svg,
    game.exercises_can_be_solved,
)

# The order matters: a later check relies on the earlier ones, and would misname their faults.
AT_ANY_POSITION = (
    rules.turn_is_clear,
    views.views_are_plain_data,
    rules.position_is_immutable,
    rules.legal_moves_play,
    rules.chance_uses_its_rng,
    rules.other_moves_are_refused,
    rules.moves_can_be_typed,
    secrets.secrets_are_declared,
    views.rebuilding_is_repeatable,
    secrets.guesses_look_alike,
    views.rebuilt_position_agrees,
    optional.sentences_are_lines,
    scenes.scenes_can_be_drawn,
    scenes.scenes_offer_the_legal_moves,
    scenes.shared_scenes_are_the_same,
    secrets.watchers_know_least,
    secrets.disclose_tells_no_secret,
    secrets.other_pasts_look_alike,
    optional.counters_are_counts,
    optional.encoding_fits,
    optional.outcomes_are_the_draws,
    optional.search_hooks_fit,
    optional.choosers_are_independent,
)

AT_THE_END = (rules.record_replays, optional.playouts_match_the_rules, optional.computer_plays)
