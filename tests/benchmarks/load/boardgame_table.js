// Two players at one boardgame.io table, speaking its socket.io protocol with no client library.

const { io } = require("socket.io-client");
const { legalMoves } = require("./boomboom.js");

function takeSeat(port, table, player, meter) {
  const options = { transports: ["websocket"], forceNew: true, reconnection: false };
  const socket = io(`http://127.0.0.1:${port}/boomboom`, options);
  let games = 0;
  let match, newest, sentAt;

  function startGame() {
    match = `${table}.${games++}`;
    newest = -1;
    socket.emit("sync", match, String(player), undefined, 2);
  }

  function see(ofMatch, { G, ctx, _stateID }) {
    if (ofMatch !== match || _stateID <= newest) return;
    newest = _stateID;
    if (sentAt) meter.moved(sentAt);
    sentAt = null;
    if (ctx.gameover) {
      startGame();
    } else if (meter.playing && Number(ctx.currentPlayer) === player) {
      const args = [meter.pick(legalMoves(G.board, player))];
      const payload = { type: "play", args, playerID: String(player) };
      sentAt = performance.now();
      socket.emit("update", { type: "MAKE_MOVE", payload }, newest, match, String(player));
    }
  }

  socket.on("connect", startGame).on("update", see).on("disconnect", meter.fail);
  socket.on("sync", (ofMatch, { state }) => see(ofMatch, state));
  return new Promise((seated) => socket.once("sync", seated));
}

module.exports = (port, table, _watchers, meter) =>
  Promise.all([0, 1].map((player) => takeSeat(port, table, player, meter)));
