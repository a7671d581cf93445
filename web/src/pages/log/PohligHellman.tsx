import { Dial } from "../../parts/Dial.tsx";
import { Figure } from "../../parts/Figure.tsx";
import { Player } from "../../parts/Player.tsx";
import { M, Num } from "../../parts/maths.tsx";
import { useWidth } from "../../parts/useWidth.ts";
import { shortened } from "../../text.ts";
import type { Part } from "./parts.ts";

const [COLUMN, HEIGHT, RADIUS] = [120, 150, 38];

interface Props {
  parts: Part[];
  step: number;
  onStep: (step: number) => void;
}

export function PohligHellman({ parts, step, onStep }: Props) {
  const [frame, width] = useWidth();
  const columns = Math.min(parts.length, Math.max(1, Math.floor(width / COLUMN)));
  const cell = (index: number) =>
    `translate(${((index % columns) + 0.5) * (width / columns)} ${Math.floor(index / columns) * HEIGHT})`;
  const caption = (
    <>
      <b>Pohlig and Hellman.</b> Each dial is the subgroup of one prime power, and its hand is <M>k</M> modulo that
      power. So a curve is only as strong as the largest prime of its order.
    </>
  );
  return (
    <Figure name="pohlig-hellman" story={<Story parts={parts} step={step} />} caption={caption}>
      <Player step={step} last={parts.length} unit="Prime" onStep={onStep} />
      <div ref={frame}>
        <svg
          class="drawing"
          viewBox={`0 0 ${width} ${Math.ceil(parts.length / columns) * HEIGHT}`}
          role="img"
          aria-label="The logarithm modulo each prime power of the order"
        >
          {parts.map(({ modulus, residue }, index) => (
            <g class={`step ${index === step - 1 ? "atkin" : "elkies"}`} transform={cell(index)}>
              <text class="name" y={22}>
                mod {shortened(modulus, 9)}
              </text>
              <g transform={`translate(0 ${36 + RADIUS})`}>
                <Dial modulus={Number(modulus)} residues={index < step ? [Number(residue)] : []} radius={RADIUS} />
              </g>
              <text class="value" y={HEIGHT - 14}>
                {index < step ? shortened(residue, 11) : "?"}
              </text>
            </g>
          ))}
        </svg>
      </div>
    </Figure>
  );
}

function Story({ parts, step }: Omit<Props, "onStep">) {
  const part = parts[step - 1];
  if (!part) {
    return (
      <p>
        The <em>order</em> of <M>P</M> is how many multiples it has.{" "}
        {parts.length > 1
          ? `This one splits into ${parts.length} prime powers, and so does the problem.`
          : "This one has a single prime, so the problem does not split."}
      </p>
    );
  }
  const { cofactor, modulus, residue } = part;
  return (
    <>
      <p>
        {cofactor !== "1" && (
          <>
            Multiply <M>P</M> and <M>Q</M> by <Num value={cofactor} />.{" "}
          </>
        )}
        Only <Num value={modulus} /> points are left to search, and they give <M>k</M> ≡ <Num value={residue} /> modulo{" "}
        <Num value={modulus} />.
      </p>
      {step === parts.length && step > 1 && (
        <p>
          One <M>k</M> below the order has all these remainders, by the Chinese remainder theorem.
        </p>
      )}
    </>
  );
}
