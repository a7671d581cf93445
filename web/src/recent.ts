/** Drops all but a map's last entries, in the order of their insertion. */
export function keepLast(map: Map<string, unknown>, most: number): void {
  for (const old of [...map.keys()].slice(0, -most)) map.delete(old);
}
