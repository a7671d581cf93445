// Choices that survive a reload. A browser may refuse to store them, and they then last for the visit.

type Preference = "theme" | "where";

export function preference(name: Preference): string | null {
  try {
    return localStorage.getItem(`isoscope-${name}`);
  } catch {
    return null;
  }
}

export function prefer(name: Preference, value: string): void {
  try {
    localStorage.setItem(`isoscope-${name}`, value);
  } catch {
    // The choice still holds until the page is left.
  }
}
