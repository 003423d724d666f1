// Turns the hub's data into phrases.

export const LEVELS = ["random", "easy", "medium", "hard"];

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The hub's messages start in lower case and have no full stop.
 * @param {string} text
 */
export function sentence(text) {
  // A first word such as `d4` or `x` is a name, and keeps its spelling.
  const opened = /^(a|[a-z']{2,})[ ,:]/.test(text) ? capitalised(text) : text;
  return /[.?!]$/.test(opened) ? opened : `${opened}.`;
}

/** Such as `1 round` or `5 rounds`. @param {number} number @param {string} thing */
export function quantity(number, thing) {
  return `${number} ${thing}${number === 1 ? "" : "s"}`;
}

/** @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat("en-GB").format(names);
}

/** @param {Player | null | undefined} player */
export function playerName(player) {
  if (!player) return "Free seat";
  return player.kind === "computer" ? `Computer (${player.name})` : shownName(player.name);
}

/**
 * Seats with the same name are told apart by their numbers, as in the hub's sentences.
 * @param {State["players"]} players
 * @param {number} seat
 */
export function seatName(players, seat) {
  const player = players[seat];
  const isShared = players.filter((other) => player && other?.name === player.name).length > 1;
  return playerName(
    player && isShared ? { ...player, name: `${player.name} ${seat + 1}` } : player,
  );
}

/** A name that could pass for the hub's own is marked. @param {string} name */
export function shownName(name) {
  const looksOfficial = /^(admin|computer|host|hub|kaboard)([-_\d]|$)/i.test(
    name.normalize("NFKC"),
  );
  return looksOfficial ? `${name} (player)` : name;
}

/** Such as `2:05`. @param {number} seconds a whole number */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {string} name */
export function optionName(name) {
  return name.replaceAll("_", " ");
}

/**
 * What sets a table apart from the game's usual one.
 * @param {Pick<Listing, "options" | "clock">} table
 * @param {Game} game
 */
export function settings({ options, clock }, game) {
  const unusual = Object.entries(options)
    .filter(([name, value]) => game.options[name]?.default !== value)
    .map(([name, value]) => `${optionName(name)} ${value}`);
  const preset = unusual.length > 0 && presetOf(options, game);
  const terms = preset ? [optionName(preset)] : unusual;
  return clock ? [...terms, `clock ${clock}`] : terms;
}

/**
 * The preset that comes to exactly these options, if any does.
 * @param {Options} options
 * @param {Game} game
 */
export function presetOf(options, game) {
  return Object.keys(game.presets).find((name) => sameOptions(options, game.presets[name], game));
}

/**
 * An option that is left out counts as its default.
 * @param {Options} one
 * @param {Options} other
 * @param {Game} game
 */
export function sameOptions(one, other, game) {
  return Object.entries(game.options).every(
    ([name, { default: usual }]) => (one[name] ?? usual) === (other[name] ?? usual),
  );
}

/** @param {State} state */
export function headline({ status, result, players, seat, to_move }) {
  const mine = players.filter((player) => seat !== null && player?.name === players[seat]?.name);
  // People who share a keyboard need to know which of them is meant.
  const you = mine.length === 1 ? seat : null;
  if (status === "open") return "Waiting for players";
  if (to_move !== null) {
    if (to_move === you) return "Your turn";
    return to_move === seat
      ? `Player ${to_move + 1}’s turn`
      : `${seatName(players, to_move)} to move`;
  }
  if (!result) return "This table was closed";
  if (result.winners.length === 0) return "It’s a draw";
  if (you !== null && result.winners.includes(you)) return "You win!";
  const names = result.winners.map((winner) =>
    mine.length > 1 ? `Player ${winner + 1}` : seatName(players, winner),
  );
  return `${listed(names)} ${names.length > 1 ? "win" : "wins"}`;
}
