const FOCUSABLE = "button, a[href], input, select, textarea, [tabindex]";

/** When a change removes what has the focus, gives it to the nearest control, and not back to the top of the page. */
export function keepFocusWithin(root: HTMLElement): void {
  let lineage: Element[] = [];
  root.addEventListener("focusin", (event) => {
    lineage = event.composedPath().filter((target) => target instanceof Element);
  });
  addEventListener("pointerdown", () => (lineage = []), { capture: true });
  new MutationObserver(() => {
    if (lineage[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const holder = lineage.find((element) => element.isConnected && element.querySelector(FOCUSABLE));
    lineage = [];
    holder?.querySelector<HTMLElement>(FOCUSABLE)?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
