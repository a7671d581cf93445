// One short notice at a time, at the foot of the window, where no frame can cut it off.

import { useLayoutEffect, useState } from "preact/hooks";

const SHOWN_FOR = 1800;
let show: ((notice: { text: string }) => void) | undefined;

export const notify = (text: string) => show?.({ text });

export async function copy(text: string) {
  try {
    await navigator.clipboard.writeText(text);
    notify("Copied");
  } catch {
    notify(isSecureContext ? "This browser did not allow the copy" : "Copying needs HTTPS");
  }
}

export function Notice() {
  const [notice, setNotice] = useState<{ text: string }>();
  show = setNotice;
  // A plain effect is cleaned up a frame late, in which the old timer could remove a new notice.
  useLayoutEffect(() => {
    const timer = setTimeout(() => setNotice(undefined), SHOWN_FOR);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class="notice" role="status" data-notice={notice?.text}>
      {notice?.text}
    </div>
  );
}
