// Random players for either server, on loopback:
// players.js TERMS, where TERMS is the JSON that `players` in __init__.py writes.
// It prints a report once all are seated. Each line of input is a number of moves: once that many
// have been played since the last report, it prints another.

const readline = require("node:readline");

const LONGEST_RUN_MS = 600_000;
const { server, port, tables, watchers, ...terms } = JSON.parse(process.argv[2]);
const openTable = require(`./${server}_table.js`);
let delays = [];
let movesWanted = Infinity;

const meter = {
  run: process.pid,
  ...terms,
  bytes: 0,
  pick: (moves) => moves[Math.floor(Math.random() * moves.length)],
  moved(sentAt) {
    if (delays.push((performance.now() - sentAt) / 1000) >= movesWanted) report();
  },
  fail(reason) {
    console.error(reason);
    process.exit(1);
  },
};

function report() {
  const sorted = Float64Array.from(delays).sort();
  const percentile = (share) => sorted[Math.floor(sorted.length * share)] ?? null;
  const { bytes } = meter;
  [delays, meter.bytes, movesWanted] = [[], 0, Infinity];
  const figures = { moves: sorted.length, bytes, p50: percentile(0.5), p99: percentile(0.99) };
  console.log(JSON.stringify(figures));
}

async function main() {
  setTimeout(meter.fail, LONGEST_RUN_MS, "nobody stopped the players");
  const numbers = Array.from({ length: tables }, (_, number) => number);
  while (numbers.length) {
    const group = numbers.splice(0, 50);
    await Promise.all(group.map((n) => openTable(port, n, watchers, meter)));
  }
  report();
  for await (const line of readline.createInterface(process.stdin)) movesWanted = Number(line);
  process.exit();
}

main();
