// Turns the hub's data into phrases.

/** The computer's levels that try to win, weakest first. @param {Hub} hub */
export function skills(hub) {
  return hub.about.levels.filter((level) => level !== "random");
}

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
  return player.kind === "computer"
    ? `Computer (${player.name})`
    : (player.shown_name ?? player.name);
}

/**
 * Seats with the same name are told apart by their numbers, as in the hub's sentences.
 * @param {State["players"]} players
 * @param {number} seat
 */
export function seatName(players, seat) {
  const player = players[seat];
  const isShared = players.filter((other) => player && other?.name === player.name).length > 1;
  if (!player || !isShared) return playerName(player);
  const name = `${player.shown_name ?? player.name} ${seat + 1}`;
  return playerName({ ...player, name, shown_name: name });
}

/** Such as `2:05`. @param {number} seconds a whole number */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** An option, its value or a preset, such as `both_dice`. @param {string} name */
export function inWords(name) {
  return name.replaceAll("_", " ");
}

/** @param {string} clock such as `5+3` */
export function clockInWords(clock) {
  const [minutes, seconds = 0] = clock.split("+").map(Number);
  const start =
    minutes < 1 ? quantity(Math.round(minutes * 60), "second") : quantity(minutes, "minute");
  return `${start} each${seconds ? `, plus ${quantity(seconds, "second")} a turn` : ""}`;
}

/**
 * What sets a table apart from the game's usual one.
 * @param {Pick<Listing, "options" | "clock" | "set_up">} table
 * @param {Game} game
 */
export function settings({ options, clock, set_up }, game) {
  const unusual = Object.entries(options)
    .filter(([name, value]) => game.options[name]?.default !== value)
    .map(([name, value]) => optionInWords(inWords(name), value));
  const preset = unusual.length > 0 && presetOf(options, game);
  const terms = preset ? [inWords(preset)] : unusual;
  if (set_up) terms.push(`set up after ${set_up} ${set_up === 1 ? "move" : "moves"}`);
  return clock ? [...terms, clockInWords(clock)] : terms;
}

/** Such as `4 players`, `size 12` or `first turn: lower die`. @param {string} name @param {string | number} value */
function optionInWords(name, value) {
  if (typeof value === "string") return `${name}: ${inWords(value)}`;
  return /[^isu]s$/.test(name) && value !== 1 ? `${value} ${name}` : `${name} ${value}`;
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
function sameOptions(one, other, game) {
  return Object.entries(game.options).every(
    ([name, { default: usual }]) => (one[name] ?? usual) === (other[name] ?? usual),
  );
}

/** The seats that this page plays: several if people share the device. @param {State} state */
export function mySeats({ own_seats, seat }) {
  return own_seats ?? (seat === null ? [] : [seat]);
}

/** @param {State} state */
export function headline(state) {
  const { status, result, players, seat, to_move, choosing } = state;
  const mine = mySeats(state);
  // People who share a device need to know which of them is meant.
  const you = mine.length === 1 ? seat : null;
  if (status === "open") return "Waiting for players";
  if (state.paused && to_move === null && !result) return "Paused";
  if (state.expected?.length && to_move !== seat) {
    return `Waiting for ${listed(state.expected.map((other) => seatName(players, other)))}`;
  }
  if (choosing?.length && (seat === null || !choosing.includes(seat))) {
    if (choosing.length === players.length) return "Everyone is choosing";
    return `Waiting for ${listed(choosing.map((other) => seatName(players, other)))}`;
  }
  if (to_move !== null) {
    if (to_move === you) return "Your turn";
    return to_move === seat
      ? `Player ${to_move + 1}’s turn`
      : `${seatName(players, to_move)} to move`;
  }
  if (!result) return "This table was closed";
  if (result.all_lost) return "The game is lost";
  if (result.winners.length === 0) return "It’s a draw";
  if (you !== null && state.outcome === "won") return "You win!";
  const names = result.winners.map((winner) =>
    mine.length > 1 ? `Player ${winner + 1}` : seatName(players, winner),
  );
  return `${listed(names)} ${names.length > 1 ? "win" : "wins"}`;
}

/** @param {number | string} when seconds since 1970, or a day such as 2027-01-31 */
export function date(when) {
  const moment = new Date(typeof when === "number" ? when * 1000 : `${when}T00:00`);
  return moment.toLocaleDateString("en-GB", { dateStyle: "medium" });
}
