interface Props {
  modulus: number;
  /** The residues that are still possible. */
  residues: number[];
  radius: number;
}

/** The integers modulo a number as a clock face, with a hand at each possible residue. */
export function Dial({ modulus, residues, radius }: Props) {
  const at = (residue: number, reach = radius) => {
    const angle = (2 * Math.PI * residue) / modulus;
    return `${(reach * Math.sin(angle)).toFixed(1)} ${(-reach * Math.cos(angle)).toFixed(1)}`;
  };
  const isCoarse = modulus <= radius * 1.3;
  return (
    <g class="dial">
      <circle r={radius} />
      {isCoarse && (
        <path class="hours" d={Array.from({ length: modulus }, (_, residue) => `M${at(residue)}h.01`).join("")} />
      )}
      <path
        class="hands"
        stroke-width={residues.length > 12 ? 0.7 : 1.6}
        d={residues.map((residue) => `M0 0L${at(residue)}`).join("")}
      />
      {residues.length <= 12 && <path class="tips" d={residues.map((residue) => `M${at(residue)}h.01`).join("")} />}
    </g>
  );
}

/** Few residues by name, and many by number. */
export function residueText(residues: number[]): string {
  return residues.length <= 2 ? residues.join(" or ") : `one of ${residues.length}`;
}
