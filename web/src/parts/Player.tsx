import { useLayoutEffect, useState } from "preact/hooks";

interface Props {
  step: number;
  first?: number;
  last: number;
  onStep: (step: number) => void;
  /** What a step is called. */
  unit: string;
}

const ICONS = {
  start: "M3 3h2v10H3Zm10 0v10L6 8Z",
  back: "M10.5 2.5 5 8l5.5 5.5 1.2-1.2L7.4 8l4.3-4.3Z",
  play: "M4.5 2.5v11l9-5.5Z",
  pause: "M4 3h3v10H4Zm5 0h3v10H9Z",
  forward: "M5.5 2.5 11 8l-5.5 5.5-1.2-1.2L8.6 8 4.3 3.7Z",
  end: "M11 3h2v10h-2ZM3 3v10l7-5Z",
};

/** A page's players share one position, so only the one that was touched last may play. */
let pauseLatest = () => {};

export function Player({ step, first = 0, last, onStep, unit }: Props) {
  const [isPlaying, setPlaying] = useState(false);
  // A plain effect is cleaned up a frame late, in which its timer could undo a jump to another step.
  useLayoutEffect(() => {
    if (!isPlaying) return;
    if (step >= last) return setPlaying(false);
    // A toy plays slowly enough to follow, and a real size in about twenty seconds.
    const timer = setTimeout(() => onStep(step + 1), Math.min(900, 20_000 / last));
    return () => clearTimeout(timer);
  }, [isPlaying, step, last]);

  const go = (to: number) => {
    pauseLatest();
    onStep(Math.max(first, Math.min(last, to)));
  };
  const toggle = () => {
    pauseLatest();
    pauseLatest = () => setPlaying(false);
    if (!isPlaying && step >= last) onStep(first);
    setPlaying(!isPlaying);
  };
  const button = (icon: keyof typeof ICONS, label: string, onClick: () => void) => (
    <button
      type="button"
      class={`icon ${onClick === toggle ? "main" : ""}`}
      aria-label={label}
      title={label}
      onClick={onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
  return (
    <div class="player" role="group" aria-label="Steps">
      {button("start", "To the start", () => go(first))}
      {button("back", "Step back", () => go(step - 1))}
      {isPlaying ? button("pause", "Pause", toggle) : button("play", "Play", toggle)}
      {button("forward", "Step forward", () => go(step + 1))}
      {button("end", "To the end", () => go(last))}
      <input
        type="range"
        aria-label={unit}
        min={first}
        max={last}
        value={step}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <span class="position">
        <span class="unit">{unit} </span>
        {step} of {last}
      </span>
    </div>
  );
}
