// Boom-boom on 8x8 for boardgame.io. A board is 64 cells: null, or the id of a player.

const SQUARES = Array.from({ length: 64 }, (_, square) => square);
const distance = (a, b) => Math.max(Math.abs((a % 8) - (b % 8)), Math.abs((a >> 3) - (b >> 3)));
const TOUCHING = SQUARES.map((square) => SQUARES.filter((other) => distance(square, other) === 1));

function isLegal(board, player, square) {
  const owner = board[square];
  if (owner === null) return !TOUCHING[square].some((near) => board[near] === 1 - player);
  return owner === player && TOUCHING[square].some((near) => board[near] === null);
}

function afterMove(board, player, square) {
  const next = [...board];
  const taken = next[square] === null ? [] : [...TOUCHING[square]];
  for (const place of [square, ...taken]) next[place] = player;
  for (const place of taken) {
    for (const near of TOUCHING[place]) {
      if (next[near] === 1 - player) {
        next[near] = player;
        taken.push(near);
      }
    }
  }
  return next;
}

const legalMoves = (board, player) => SQUARES.filter((square) => isLegal(board, player, square));
const canMove = (board, player) => SQUARES.some((square) => isLegal(board, player, square));
const emptyBoard = () => SQUARES.map(() => null);

module.exports = { afterMove, canMove, emptyBoard, isLegal, legalMoves };
