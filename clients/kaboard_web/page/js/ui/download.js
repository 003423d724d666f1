const SAVING_MS = 60_000;

/** Has the browser save a file. @param {string} name @param {string} text @param {string} type */
export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

/** @param {Hub} hub @param {"results_csv" | "standings_csv"} method @param {number} [tournament] */
export async function downloadSheet(hub, method, tournament) {
  const name = [method.replace("_csv", ""), tournament].filter(Boolean).join("-");
  const sheet = await hub.call(method, tournament ? { tournament } : {});
  // Decoding a message may drop the mark by which Excel knows UTF-8.
  download(`kaboard-${name}.csv`, sheet.replace(/^\ufeff?/, "\ufeff"), "text/csv");
}
