// Prints the seconds of a key exchange in Node, alone and in a batch, for the set that is named.

import { load } from "isoscope";

const exchange = (await load()).exchange({ params: process.argv[2] });
const [own, peer] = [exchange.generate(), exchange.publicKey(exchange.generate())];

for (const count of [1, 4]) {
  const pairs = Array(count).fill([own, peer]);
  // The first run lets the engine compile the hot code.
  exchange.deriveBatch(pairs);
  const started = performance.now();
  exchange.deriveBatch(pairs);
  console.log((performance.now() - started) / 1000 / count);
}
