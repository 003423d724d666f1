// The page's own links. They differ only after the `#`, so the hub serves one document.

export const LOBBY = "#lobby";
export const RATINGS = "#ratings";
export const SCREEN = "#screen";

/** @param {number} table */
export function tableLink(table) {
  return `#table/${table}`;
}

/** @param {{table: number}} state */
export function goToTable({ table }) {
  location.hash = tableLink(table);
}

/** The number of the table in the address bar, or null. */
export function linkedTable() {
  const match = /^#table\/(\d{1,15})$/.exec(location.hash);
  return match && Number(match[1]);
}

/** @param {number} tournament */
export function tournamentLink(tournament) {
  return `#tournament/${tournament}`;
}

/** The number of the tournament in the address bar, or null. */
export function linkedTournament() {
  const match = /^#(?:console\/)?tournament\/(\d{1,15})$/.exec(location.hash);
  return match && Number(match[1]);
}
