/** The module's loader fetches it, and compiles it as it comes. */
export function source(url: URL): URL {
  return url;
}
