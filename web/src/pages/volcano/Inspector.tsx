import { Fp, M, Num } from "../../parts/maths.tsx";
import { pairText, shortened } from "../../text.ts";
import { type Scene, at, isInFp } from "./scene.ts";

const SIGNS = { up: "↑", down: "↓", horizontal: "↔" };

interface Props {
  scene: Scene;
  index: number;
  step: number;
  onPick: (vertex: number) => void;
  onStart: (curve: Record<"p" | "a" | "b", string>) => void;
}

/** The selected vertex, and the ways out of it. */
export function Inspector({ scene, index, step, onPick, onStart }: Props) {
  const { j, level, curve, exits, truncated } = at(scene.vertices, index);
  const short =
    typeof curve === "object" && "b" in curve && curve.b ? { p: curve.p, a: curve.a, b: curve.b } : undefined;
  const found = exits.filter(({ to }) => (at(scene.vertices, to).step ?? 0) <= step);
  return (
    <section class="card" aria-label="Selected curve">
      <h2>{index === scene.start ? "Your curve" : "Selected curve"}</h2>
      <p class="headline" aria-live="polite">
        <M>j</M> = <Num value={j} most={11} />
      </p>
      <p>
        Over <Fp squared={!isInFp(j)} />
        {level !== undefined && (level === 0 ? ", on the crater" : `, on level ${level}`)}
        {short && (
          <>
            :<br />
            <M>y² = x³ + </M>
            <Num value={short.a} most={9} />
            <M>x + </M>
            <Num value={short.b} most={9} />
          </>
        )}
      </p>
      <ul class="exits" aria-label="Its 2-isogenies">
        {found.map(({ to, direction }) => (
          <li>
            <button type="button" onClick={() => onPick(to)}>
              <span>{direction ? `${SIGNS[direction]} ${direction}` : "→"}</span>
              <span class="number">
                {to === index ? "itself" : pairText(at(scene.vertices, to).j, (digits) => shortened(digits, 9))}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {exits.length === 0 && <p class="note">No 2-isogeny from it is in this picture.</p>}
      {truncated && <p class="note">It has neighbours that are not drawn.</p>}
      {short && index !== scene.start && (
        <button type="button" class="plain" onClick={() => onStart(short)}>
          Start the walks here
        </button>
      )}
    </section>
  );
}
