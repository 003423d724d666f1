// Pictures come by plain HTTP, so asking for one card's picture would show a listener that card.

import { pictureAddress } from "../scene/faces.js";

/** While an image is kept here, the browser doesn't ask for its address again. */
const loaded = new Map();

/** Load every picture of the games that have secrets. @param {GameInfo[]} games */
export async function preloadSecretPictures(games) {
  const addresses = games.flatMap((game) =>
    game.secret_pictures.map((name) => pictureAddress(game.name, name)),
  );
  const loading = addresses
    .filter((address) => !loaded.has(address))
    .map((src) => {
      const image = Object.assign(new Image(), { src });
      loaded.set(src, image);
      return new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve }));
    });
  await Promise.all(loading);
}
