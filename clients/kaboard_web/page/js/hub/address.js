// The addresses to give to other people.

/** @param {string} host */
export function isLoopback(host) {
  return /^(localhost|127\.[\d.]+|\[?::1\]?)$/.test(host);
}

/**
 * The page's address, as another device must spell it.
 * @param {About} about
 */
export function publicUrl(about) {
  const [best] = about.addresses.https ?? about.addresses.web;
  if (!best || !isLoopback(location.hostname)) return new URL(".", location.href);
  const host = best.host.includes(":") ? `[${best.host}]` : best.host;
  return new URL(`${location.protocol}//${host}:${best.port}/`);
}
