// Random players for either server, on loopback:
// players.js TERMS, where TERMS is the JSON that `players` in __init__.py writes.
// Once all are seated, and then for each line of input, it prints what happened since last time.

const readline = require("node:readline");

const LONGEST_RUN_MS = 600_000;
const { server, port, tables, watchers, ...terms } = JSON.parse(process.argv[2]);
const openTable = require(`./${server}_table.js`);
let delays = [];

const meter = {
  run: process.pid,
  ...terms,
  bytes: 0,
  pick: (moves) => moves[Math.floor(Math.random() * moves.length)],
  moved: (sentAt) => delays.push((performance.now() - sentAt) / 1000),
  fail(reason) {
    console.error(reason);
    process.exit(1);
  },
};

function report() {
  const sorted = Float64Array.from(delays).sort();
  const percentile = (share) => sorted[Math.floor(sorted.length * share)] ?? null;
  const { bytes } = meter;
  [delays, meter.bytes] = [[], 0];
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
  readline.createInterface(process.stdin).on("line", report).on("close", process.exit);
}

main();
