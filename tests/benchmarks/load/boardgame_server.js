// boardgame.io in production mode, with its default storage in memory. Prints its port.

process.env.NODE_ENV = "production";
delete process.env.FLATFILE_DIR;

const { INVALID_MOVE } = require("boardgame.io/core");
const { Origins, Server } = require("boardgame.io/server");
const { original } = require("immer");
const { afterMove, canMove, emptyBoard, isLegal } = require("./boomboom.js");

function play({ G, ctx }, square) {
  // Reading through immer's proxy is slow, and would flatter kaboard.
  const { board } = original(G);
  const player = Number(ctx.currentPlayer);
  if (!(square in board) || !isLegal(board, player, square)) return INVALID_MOVE;
  const next = afterMove(board, player, square);
  return { board: next, winner: canMove(next, 1 - player) ? null : player };
}

const game = {
  name: "boomboom",
  setup: () => ({ board: emptyBoard(), winner: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { play },
  endIf: ({ G }) => (G.winner === null ? undefined : { winner: G.winner }),
};

// Its `port` goes to Node's listen(), which takes an address too. A number would open every one.
Server({ games: [game], origins: [Origins.LOCALHOST] })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(appServer.address().port));
process.stdin.on("end", () => process.exit()).resume();
