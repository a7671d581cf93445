import { useEffect, useState } from "preact/hooks";

/** A short notice of how the last copy went, and the way to copy. */
export function useCopy() {
  const [notice, setNotice] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setNotice(undefined), 1500);
    return () => clearTimeout(timer);
  }, [notice]);
  const copy = async (text: string) => {
    try {
      await navigator.clipboard.writeText(text);
      setNotice("Copied");
    } catch {
      setNotice(isSecureContext ? "Not allowed" : "Needs HTTPS");
    }
  };
  return [notice, copy] as const;
}
