import type { Output } from "isoscope";

import { Fp, M, Num } from "../../parts/maths.tsx";
import { shortenedElement } from "../../text.ts";
import { type Scene, at, whereIs } from "./scene.ts";

const SIGNS = { up: "↑", down: "↓", horizontal: "↔" };

interface Props {
  scene: Scene;
  index: number;
  step: number;
  /** Whether the walks can go on below the floor. */
  hasWalks: boolean;
  onPick: (vertex: number) => void;
  onStart: (curve: Output<"Curve">) => void;
  onPath: (curve: Output<"Curve">) => void;
}

/** The selected vertex, and the ways out of it. */
export function Inspector({ scene, index, step, hasWalks, onPick, onStart, onPath }: Props) {
  const vertex = at(scene.vertices, index);
  const { j, level, curve, exits, truncated } = vertex;
  const short = typeof curve === "object" && "b" in curve && !("model" in curve) ? curve : undefined;
  // A curve on the volcano lists the volcano's own isogenies, whether or not a walk has gone on below it.
  const isListed = ({ to }: (typeof exits)[number]) => {
    const other = at(scene.vertices, to);
    return level === undefined ? (other.step ?? 0) <= step : other.level !== undefined;
  };
  const where = whereIs(vertex, scene.depth);
  return (
    <section class="card" aria-label="Selected curve">
      <h2>{index === scene.start ? "Your curve" : "Selected curve"}</h2>
      <p aria-live="polite">
        <span class="headline">
          <M>j</M> = <Num value={j} most={11} />
        </span>
        {where && `, ${where}`}
      </p>
      {short && (
        <p>
          <M>y² = x³ + </M>
          <Coefficient value={short.a} />
          <M>x + </M>
          <Coefficient value={short.b ?? "0"} />
        </p>
      )}
      <ul class="exits" aria-label="Its isogenies">
        {exits.filter(isListed).map(({ to, direction }) => (
          <li>
            <button type="button" onClick={() => onPick(to)}>
              <span>{direction ? `${SIGNS[direction]} ${direction}` : "→"}</span>
              <span class="number">{to === index ? "itself" : shortenedElement(at(scene.vertices, to).j, 9)}</span>
            </button>
          </li>
        ))}
      </ul>
      {hasWalks && level !== undefined && level === scene.depth && (
        <p class="note">
          It is on the floor, so it has no way down over <Fp />.
        </p>
      )}
      {vertex.step !== undefined && <p class="note">Only the isogenies that a walk has seen are listed.</p>}
      {truncated && <p class="note">It has neighbours that are not drawn.</p>}
      {curve && index !== scene.start && (
        <div class="actions">
          <button type="button" class="plain" onClick={() => onStart(curve)}>
            {hasWalks ? "Start the walks here" : "Start from here"}
          </button>
          <button type="button" class="plain" onClick={() => onPath(curve)}>
            Find a path here
          </button>
        </div>
      )}
    </section>
  );
}

function Coefficient({ value }: { value: string }) {
  const number = <Num value={value.replaceAll("*", "")} most={9} />;
  return value.includes("+") ? <>({number})</> : number;
}
