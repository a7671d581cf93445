/** The module's URL. Its loader fetches it, and compiles it as it comes. */
export function source(url: URL): URL {
  return url;
}
