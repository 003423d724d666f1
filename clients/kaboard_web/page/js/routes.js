// The page's own links. They differ only after the `#`, so the hub serves one document.

export const CONSOLE = "#console";
export const FINISHED = "#finished";
export const LOBBY = "#lobby";
export const MEMBERS = "#console/members";
export const RATINGS = "#ratings";
export const SCREEN = "#screen";

/** @param {number} table @param {string} [token] gives its holder a seat that is kept for them */
export function tableLink(table, token) {
  return token ? `#table/${table}/${token}` : `#table/${table}`;
}

/** @param {{table: number}} state */
export function goToTable({ table }) {
  location.hash = tableLink(table);
}

/** The number of the table in the address bar, or null. */
export function linkedTable() {
  const match = /^#table\/(\d{1,15})(\/\w+)?$/.exec(location.hash);
  return match && Number(match[1]);
}

/** The invitation's token in the address bar, if any. */
export function linkedToken() {
  return /^#table\/\d+\/(\w+)$/.exec(location.hash)?.[1];
}

/** @param {number} tournament */
export function tournamentLink(tournament) {
  return `#tournament/${tournament}`;
}

/** The same, in the host's console. @param {number} tournament */
export function consoleLink(tournament) {
  return `${CONSOLE}/tournament/${tournament}`;
}

/** Whose page the address asks for. @returns {Role} */
export function linkedRole() {
  if (location.hash.startsWith(CONSOLE)) return "console";
  return location.hash === SCREEN ? "screen" : "player";
}

/** @param {string} name */
export function cardLink(name) {
  return `#card/${encodeURIComponent(name)}`;
}

/**
 * What a console's link or a member's card has put in the address bar. Only the cards of release
 * 1.1 have a password there.
 * @returns {Credentials | null}
 */
export function linkedCredentials() {
  const token = /^#console\/(\w{20,})$/.exec(location.hash)?.[1];
  if (token) return { name: "", secret: token };
  const [, spelled, secret] = /^#card\/([^/]+)(?:\/(\w+))?$/.exec(location.hash) ?? [];
  const name = spelled && new URLSearchParams(`name=${spelled}`).get("name");
  return name ? { name, secret, registered: true } : null;
}

/** The number of the tournament in the address bar, or null. */
export function linkedTournament() {
  const match = /^#(?:console\/)?tournament\/(\d{1,15})$/.exec(location.hash);
  return match && Number(match[1]);
}

/** @param {string} game */
export function courseLink(game) {
  return `#learn/${game}`;
}

/** @param {Exercise} exercise */
export function exerciseLink({ game, kind, number }) {
  return `${courseLink(game)}/${kind}/${number}`;
}

/** @param {number} table */
export function reviewLink(table) {
  return `#review/${table}`;
}
