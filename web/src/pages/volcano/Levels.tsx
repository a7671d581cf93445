import { M, Num } from "../../parts/maths.tsx";
import type { Level } from "./question.ts";

/** What the levels of an ordinary volcano mean. */
export function Levels({ levels, degree }: { levels: Level[]; degree: string }) {
  return (
    <section class="essay levels" aria-label="Levels">
      <div>
        <h2>What a level is</h2>
        <p>
          A curve’s maps to itself form a ring, its <em>endomorphisms</em>. The curves of one level share that ring, and
          with it their group of points. Each step down shrinks the ring by a factor of {degree}, which its{" "}
          <em>conductor</em> counts.
        </p>
      </div>
      <table>
        <thead>
          <tr>
            {["Level", "Conductor", "Discriminant", "Group"].map((title) => (
              <th scope="col">{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {levels.map(({ level, conductor, discriminant, invariants }) => (
            <tr>
              <th scope="row">{level}</th>
              <td>
                <Num value={conductor} most={11} />
              </td>
              <td>
                <Num value={discriminant} most={11} />
              </td>
              <td>
                {invariants.length === 0 && "One point"}
                {invariants.map((order, index) => (
                  <>
                    {index > 0 && " × "}
                    <M>ℤ/</M>
                    <Num value={order} most={11} />
                  </>
                ))}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
